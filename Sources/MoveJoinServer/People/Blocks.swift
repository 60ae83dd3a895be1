import MoveJoinCore
import MoveJoinModels
import Postgres
import WireFormat

extension Block {
  /// Of the table named `b`.
  static let columns: SQL =
    "blocked_id, coalesce((SELECT display_name FROM users WHERE user_id = b.blocked_id AND knows_name), ''), created_at"

  /// Whether one person has blocked another. Each is an expression for an id.
  static func exists(by blocker: SQL, of blocked: SQL) -> SQL {
    .exists("SELECT FROM blocks WHERE blocker_id = \(sql: blocker) AND blocked_id = \(sql: blocked)")
  }

  init(row: inout Row) throws {
    try self.init(userID: row.next(), displayName: row.next(), createdAt: Timestamp(row.next()))
  }
}
