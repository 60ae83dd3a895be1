import MoveJoinCore
import MoveJoinDelivery
import MoveJoinModels
import Postgres

/// The mail that waits. Taking one leases it, so no transaction is open while it is sent: if its sender dies,
/// the lease runs out and it is taken again. A mail may thus be sent twice, but is never lost.
struct Outbox: Sendable {
  /// Each has a sender of its own, so that a password reset never waits behind a marathon's notices.
  enum Lane: CaseIterable { case account, notices }

  struct Taken: Sendable {
    let id: Int64
    let attempt: Int32
    /// Nil if there is no longer anything to say, or anyone to say it to.
    let letter: Letter?
  }

  /// Longer than any attempt.
  private static let lease = MailRoute.longestAttempt * 2

  let database: Database
  let clock: Clock
  /// The operator's address.
  let contact: String?

  func hasDue(in lane: Lane) async throws -> Bool {
    try await !database.read("\(sql: due(in: lane)) LIMIT 1").isEmpty
  }

  func take(from lane: Lane) async throws -> Taken? {
    try await database.transaction { transaction in
      let now = clock.now
      // A backlog comes faster than statistics, and PostgreSQL would sort all of it for each mail.
      transaction.enqueue("SET LOCAL enable_sort = off")
      let found = try await transaction.query(
        """
        UPDATE mail m SET attempts = attempts + 1, send_at = \(now + Self.lease)
        WHERE mail_id = (\(sql: due(in: lane)) ORDER BY send_at LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED)
        RETURNING \(sql: QueuedMail.columns)
        """
      ).first(QueuedMail.init)
      guard let found else { return nil }
      transaction.enqueue("SET LOCAL enable_sort = on")
      let letter = try await found.letter(at: now, contact: contact, in: transaction)
      return Taken(id: found.id, attempt: found.attempt, letter: letter)
    }
  }

  func finish(_ taken: Taken) async throws {
    try await database.query("UPDATE mail SET finished_at = \(clock.now) WHERE mail_id = \(taken.id)")
  }

  /// The wait doubles from a second to about an hour. A refusal may be a mistake in the settings, which the
  /// operator can still mend, so it is tried again too, but seldom.
  func postpone(_ taken: Taken, wasRefused: Bool) async throws {
    let wait = wasRefused ? .minutes(240) : Duration.seconds(1 << min(taken.attempt - 1, 12))
    try await database.query("UPDATE mail SET send_at = \(clock.now + wait) WHERE mail_id = \(taken.id)")
  }

  /// Kinds that only a later release knows are left for it.
  private func due(in lane: Lane) -> SQL {
    """
    SELECT mail_id FROM mail
    WHERE finished_at IS NULL AND (batch IS NULL) = \(lane == .account) AND send_at <= \(clock.now)
      AND kind = ANY(\(MailKind.allCases.map(\.rawValue)))
    """
  }
}
