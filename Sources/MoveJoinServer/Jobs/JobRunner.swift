import MoveJoinCore
import Postgres

/// Runs the jobs that are due. Any number of instances may: each takes a job that no other has locked, and
/// a job whose runner dies is unlocked, undone and still due.
struct JobRunner: Sendable {
  private struct Failed: Error {
    let id: Int64
    let kind: String
    let cause: any Error
  }

  /// Kinds that only a later release knows are left for it.
  let jobs: [Job]
  let database: Database
  let clock: Clock
  let log: Log

  func runUntilCancelled() async {
    while !Task.isCancelled {
      // While the database is away, requests report it.
      try? await runDue()
      try? await Task.sleep(for: .milliseconds(500))
    }
  }

  func runDue() async throws {
    guard try await !database.read("SELECT FROM jobs WHERE \(sql: isDue) LIMIT 1").isEmpty else { return }
    try await withThrowingDiscardingTaskGroup { workers in
      for _ in 0..<3 { workers.addTask { while !Task.isCancelled, try await runNext() {} } }
    }
  }

  /// CASE keeps the planner from expecting so few that it sorts a whole backlog for each job.
  private var isDue: SQL {
    "run_at <= \(clock.now) AND CASE WHEN kind = ANY(\(jobs.map(\.kind))) THEN true END"
  }

  /// Returns whether there was one.
  private func runNext() async throws -> Bool {
    do {
      return try await database.transaction { transaction in
        let taken = try await transaction.query(
          """
          DELETE FROM jobs
          WHERE job_id = (SELECT job_id FROM jobs WHERE \(sql: isDue) ORDER BY run_at LIMIT 1 FOR UPDATE SKIP LOCKED)
          RETURNING job_id, kind, subject_id
          """
        ).first { try (id: $0.next(Int64.self), kind: $0.next(String.self), subject: $0.next(Int64.self)) }
        guard let taken, let job = jobs.first(where: { $0.kind == taken.kind }) else { return false }
        do {
          try await job.work(taken.subject, transaction, clock)
          try await transaction.flush()
        } catch {
          throw Failed(id: taken.id, kind: taken.kind, cause: error)
        }
        return true
      }
    } catch let failed as Failed {
      log.error("job failed", ["kind": failed.kind, "cause": "\(failed.cause)"])
      try await database.query(
        """
        UPDATE jobs SET failures = failures + 1, run_at = \(clock.now) + interval '1 second' * 2 ^ least(failures, 12)
        WHERE job_id = \(failed.id)
        """)
      return true
    }
  }
}
