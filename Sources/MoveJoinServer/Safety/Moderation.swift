package import MoveJoinCore
import MoveJoinModels
package import Postgres

/// What the operator can do about people and what they write. Each act is one transaction, under the same locks
/// as the API's, so it is safe while servers run.
package struct Moderation: Sendable {
  package struct NotFound: Error, CustomStringConvertible {
    let what: String
    package var description: String { "there is no \(what)" }
  }

  let database: Database
  private let clock: Clock

  package init(_ database: Database, clock: Clock = Clock()) {
    self.database = database
    self.clock = clock
  }

  /// Takes an id or an address.
  package func findUser(_ name: String) async throws -> (id: Int64, email: String) {
    let found = try await database.query(
      "SELECT user_id, email FROM users WHERE user_id = \(Int64(name)) OR email_key = \((try? EmailAddress(name))?.key)"
    ).first { try (id: $0.next(Int64.self), email: $0.next(String.self)) }
    guard let found else { throw NotFound(what: "account \(name)") }
    return found
  }

  package func settle(report id: Int64) async throws {
    let settled = try await database.query(
      "UPDATE reports SET settled_at = coalesce(settled_at, \(clock.now)) WHERE report_id = \(id)")
    guard settled.changedCount > 0 else { throw NotFound(what: "report \(id)") }
  }

  /// Erases a comment, a person's name, or the text of an activity and its series. It settles their reports.
  package func takeDown(_ subject: Subject, _ id: Int64) async throws {
    try await database.transaction { transaction in
      let ids: [Int64] =
        switch subject {
        case .activity: try await takeDown(activity: id, in: transaction)
        case .comment:
          try await transaction.query("DELETE FROM comments WHERE comment_id = \(id) RETURNING comment_id")
            .values()
        case .user:
          try await transaction.query(
            "UPDATE users SET name = '', surname = '', display_name = '' WHERE user_id = \(id) RETURNING user_id"
          ).values()
        }
      guard !ids.isEmpty else { throw NotFound(what: "\(subject.rawValue) \(id)") }
      transaction.enqueue(
        """
        UPDATE reports SET settled_at = \(clock.now)
        WHERE subject = \(subject.rawValue) AND subject_id = ANY(\(ids)) AND settled_at IS NULL
        """)
    }
  }

  /// Signs them out and keeps them out, cancels what they organise, and frees their places.
  package func suspend(_ userID: Int64) async throws {
    try await change(userID) { transaction in
      transaction.enqueue(
        "UPDATE users SET suspended_at = coalesce(suspended_at, \(clock.now)) WHERE user_id = \(userID)")
      Sessions.endAll(of: userID, in: transaction)
      transaction.withdrawLinks(of: userID)
      transaction.enqueue("UPDATE series SET next_occurrence = NULL WHERE creator_id = \(userID)")
      try await transaction.withdrawFromActivities(userID, clock: clock)
    }
  }

  /// Lets them sign in again. What was cancelled stays so.
  package func restore(_ userID: Int64) async throws {
    try await change(userID) { $0.enqueue("UPDATE users SET suspended_at = NULL WHERE user_id = \(userID)") }
  }

  package func delete(_ userID: Int64) async throws {
    try await change(userID) { try await $0.deleteAccount(userID, clock: clock) }
  }

  private func change(_ userID: Int64, _ body: @escaping @Sendable (Transaction) async throws -> Void)
    async throws
  {
    try await database.transaction { transaction in
      transaction.require(
        "SELECT FROM users WHERE user_id = \(userID) FOR NO KEY UPDATE",
        else: NotFound(what: "account \(userID)"))
      try await transaction.flush()
      try await body(transaction)
    }
  }

  /// Occurrences share their text, and a series would go on copying it. Returns the ids of them all.
  private func takeDown(activity id: Int64, in transaction: Transaction) async throws -> [Int64] {
    let series: SQL = "(SELECT series_id FROM activities WHERE activity_id = \(id))"
    transaction.enqueue(
      "SELECT FROM users WHERE user_id = (SELECT creator_id FROM activities WHERE activity_id = \(id)) FOR NO KEY UPDATE"
    )
    transaction.enqueue(
      "UPDATE series SET template = '', next_occurrence = NULL WHERE series_id = \(sql: series)")
    let all = try await LockedActivity.all(
      where: "a.activity_id = \(id) OR a.series_id = \(sql: series)", as: Viewer(), clock: clock,
      in: transaction)
    for var locked in all where locked.activity.isOpen(at: locked.now) { locked.cancel() }
    let ids = all.map(\.activity.activityID)
    transaction.enqueue("UPDATE activities a SET \(sql: Activity.erasure) WHERE activity_id = ANY(\(ids))")
    return ids
  }
}
