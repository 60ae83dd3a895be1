import MoveJoinCore
import Postgres

/// A kind of timed work. It runs in the transaction that deletes it, so its effects happen exactly once.
///
/// Jobs are never moved or withdrawn, as that would need their rows' locks: one that is no longer wanted
/// finds nothing to do.
struct Job: Sendable {
  typealias Work = @Sendable (_ subjectID: Int64, Transaction, Clock) async throws -> Void

  let kind: String
  let work: Work

  init(_ kind: String, _ work: @escaping Work) {
    self.kind = kind
    self.work = work
  }
}

extension Transaction {
  func schedule(_ job: Job, for subjectID: Int64, at time: Instant) {
    enqueue("INSERT INTO jobs (kind, subject_id, run_at) VALUES (\(job.kind), \(subjectID), \(time))")
  }
}
