import EventLoop
import MoveJoinCore
import Postgres

/// Runs the jobs that are due. Any number of instances may: each takes a job that no other has locked, and
/// a job whose runner dies is unlocked, undone and still due.
struct JobRunner: BackgroundWork {
  private static let workers = 3

  /// By kind. Kinds that only a later release knows are left for it.
  let work: [String: Job.Work]
  let store: Store
  let log: Log

  var failureEvent: String { "jobs delayed" }

  func runDue() async throws {
    guard try await !store.database.query("SELECT FROM jobs WHERE \(sql: isDue) LIMIT 1").isEmpty else {
      return
    }
    try await withThrowingDiscardingTaskGroup { tasks in
      for _ in 0..<Self.workers { tasks.addTask { while !Task.isCancelled, try await runNext() {} } }
    }
  }

  private var isDue: SQL {
    "run_at <= \(store.clock.now) AND \(sql: .hiddenFromPlanner("kind = ANY(\(Array(work.keys)))"))"
  }

  /// Returns whether there was one.
  private func runNext() async throws -> Bool {
    // The job is noted outside the transaction, so that its error arrives as it is and a deadlock is retried.
    let underWay = Locked<(id: Int64, kind: String)?>(nil)
    do {
      return try await store.change(by: nil) { change in
        underWay.withLock { $0 = nil }
        guard let taken = try await takeOne(in: change.transaction) else { return false }
        underWay.withLock { $0 = (taken.id, taken.kind) }
        try await work[taken.kind]?(taken.job, change)
        return true
      }
    } catch {
      guard let failed = underWay.withLock({ $0 }) else { throw error }
      log.error("job failed", ["kind": failed.kind, "cause": "\(error)"])
      try await store.database.query(
        "UPDATE jobs SET \(sql: .retryLater(than: store.clock.now)) WHERE job_id = \(failed.id)")
      return true
    }
  }

  private func takeOne(in transaction: Transaction) async throws -> (id: Int64, kind: String, job: Job)? {
    try await transaction.query(
      """
      DELETE FROM jobs
      WHERE job_id = (SELECT job_id FROM jobs WHERE \(sql: isDue) ORDER BY run_at LIMIT 1 FOR UPDATE SKIP LOCKED)
      RETURNING job_id, kind, subject_id, position
      """
    ).first { try (id: $0.next(), kind: $0.next(), job: Job(subjectID: $0.next(), position: $0.next())) }
  }
}
