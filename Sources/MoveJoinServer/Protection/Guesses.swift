import HTTPServer
import MoveJoinCore
import Postgres

/// Counts wrong passwords in the database, so that more instances give no more guesses.
///
/// One address is stopped long before the account is, so a stranger cannot lock its owner out. An account
/// that does not exist is counted like any other.
struct Guesses: Sendable {
  let isOn: Bool
  let database: Database
  let clock: Clock

  /// A guess counts before it is checked, so that many at once gain nothing, and is taken back unless it is wrong.
  func count(for emailKey: String?, from address: IPAddress, isRight: () async throws -> Bool) async throws
    -> Bool
  {
    guard isOn, let emailKey else { return try await isRight() }
    let account = Secret.hash(emailKey)
    let buckets: [(rate: Rate, source: Bytes)] = [
      (.guessesFromAddress, Secret.hash("\(address.client) \(emailKey)")), (.guessesFromAnywhere, Bytes([])),
    ]
    let key = Int64(emailKey.hashValue)
    try await database.transaction(key: key) { transaction in
      for (rate, source) in buckets { try await use(rate, account, source, in: transaction) }
    }
    func takeBack() async throws {
      try await database.transaction(key: key) { transaction in
        for (rate, source) in buckets {
          transaction.enqueue(
            """
            UPDATE guesses SET empty_at = empty_at - \(sql: rate.cost.interval)
            WHERE account = \(account) AND source = \(source)
            """)
        }
      }
    }
    do {
      guard try await isRight() else { return false }
    } catch {
      try await takeBack()
      throw error
    }
    try await takeBack()
    return true
  }

  /// For an account that is about to be deleted, or whose owner has proved themselves by mail.
  static func forget(_ userID: Int64, in transaction: Transaction) async throws {
    let keys = try await transaction.query("SELECT email_key FROM users WHERE user_id = \(userID)")
    for key in try keys.values(of: String.self) {
      transaction.enqueue("DELETE FROM guesses WHERE account = \(Secret.hash(key))")
    }
  }

  private func use(_ rate: Rate, _ account: Bytes, _ source: Bytes, in transaction: Transaction) async throws
  {
    let now = clock.now
    let level: Instant = try await transaction.query(
      """
      INSERT INTO guesses (account, source, empty_at) VALUES (\(account), \(source), \(now + rate.cost))
      ON CONFLICT (account, source) DO UPDATE
      SET empty_at = greatest(guesses.empty_at, \(now)) + \(sql: rate.cost.interval)
      RETURNING empty_at
      """
    ).value()
    let excess = level - now - rate.capacity
    guard excess <= .zero else { throw Failure.rateLimited(for: excess) }
  }
}

extension Duration {
  fileprivate var interval: SQL { "make_interval(secs => \(self / .seconds(1)))" }
}
