import MoveJoinCore
import MoveJoinModels
import Postgres
import WireFormat

/// Every request looks its token up, so a session that has ended is gone at once, on every instance.
struct Sessions: Sendable {
  private static let lifetime = Duration.days(30)

  let database: Database
  let clock: Clock

  /// The member whose token this is, with the language of their profile.
  func find(_ token: String) async throws -> Caller? {
    let (hash, now) = (Secret.hash(token), clock.now)
    let found = try await database.read(
      """
      SELECT user_id, sessions.created_at, expires_at, language FROM sessions JOIN users USING (user_id)
      WHERE \(sql: Self.isOpen("\(hash)", at: now))
      """
    ).first { row in
      try (
        member: Member(userID: row.next(), tokenHash: hash, signedInAt: row.next()),
        expiry: row.next(Instant.self), language: row.next(String.self)
      )
    }
    guard let found else { return nil }
    if found.expiry <= now + Self.lifetime - .days(1) {
      try await database.query(
        "UPDATE sessions SET expires_at = \(now + Self.lifetime) WHERE token_hash = \(hash)")
    }
    return Caller(language: Language(rawValue: found.language) ?? .english, member: found.member)
  }

  /// Whether a row of `sessions` is the open one with this hash.
  static func isOpen(_ hash: SQL, at now: Instant) -> SQL {
    "token_hash = \(sql: hash) AND expires_at > \(now)"
  }

  func open(for user: User, in transaction: Transaction) -> Session {
    let (token, now) = (Secret.generate(), clock.now)
    transaction.enqueue(
      """
      INSERT INTO sessions (token_hash, user_id, created_at, expires_at)
      VALUES (\(Secret.hash(token)), \(user.userID), \(now), \(now + Self.lifetime))
      """)
    return Session(token: token, user: user, expiresAt: Timestamp(now + Self.lifetime))
  }

  /// A sign-in that is under way either commits first, and is ended here, or finds the epoch changed.
  static func endAll(of userID: Int64, in transaction: Transaction) {
    transaction.enqueue("UPDATE users SET session_epoch = session_epoch + 1 WHERE user_id = \(userID)")
    transaction.enqueue("DELETE FROM sessions WHERE user_id = \(userID)")
  }
}
