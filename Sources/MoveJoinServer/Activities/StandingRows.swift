import MoveJoinCore
import MoveJoinModels
import Postgres

/// How a person's `Standing` in the activity `a` is read. `user` is an expression for their id.
extension Standing {
  /// They need `join(of:)`, and must come last in the row.
  static func columns(of user: SQL) -> SQL {
    let removal: SQL =
      "SELECT FROM activity_removals WHERE user_id = \(sql: user) AND activity_id = a.activity_id"
    return """
      (a.creator_id = \(sql: user)) IS TRUE AS is_organiser,
      \(sql: Block.exists(by: user, of: "a.creator_id")) AS blocks_organiser,
      \(sql: Block.exists(by: "a.creator_id", of: user)) AS is_blocked_by_organiser,
      \(sql: .exists(removal)) AS was_removed,
      \(sql: Place.columns)
      """
  }

  static func join(of user: SQL) -> SQL {
    "LEFT JOIN activity_participants me ON me.user_id = \(sql: user) AND me.activity_id = a.activity_id"
  }

  init(of userID: Int64, row: inout Row) throws {
    self.init(userID: userID)
    isOrganiser = try row.next(named: "is_organiser")
    blocksOrganiser = try row.next(named: "blocks_organiser")
    isBlockedByOrganiser = try row.next(named: "is_blocked_by_organiser")
    wasRemoved = try row.next(named: "was_removed")
    place = try Place(row: &row)
  }
}

extension Standing.Place {
  /// They need `Standing.join(of:)`.
  static let columns: SQL = """
    me.activity_participant_id,
    me.joined_at,
    me.guests,
    CASE WHEN me.is_waiting THEN (
      SELECT count(*) FROM activity_participants
      WHERE activity_id = a.activity_id AND is_waiting AND activity_participant_id <= me.activity_participant_id
    ) ELSE 0 END::integer AS waitlist_position,
    CASE WHEN me.user_id IS NOT NULL THEN (SELECT display_name FROM users WHERE user_id = me.user_id) END
      AS display_name
    """

  /// Nil for someone who has none.
  init?(row: inout Row) throws {
    guard let id: Int64 = try row.nextOrNil(named: "activity_participant_id") else { return nil }
    try self.init(
      id: id,
      joinedAt: row.next(named: "joined_at"),
      guests: row.next(named: "guests"),
      waitlistPosition: row.next(named: "waitlist_position"),
      displayName: row.next(named: "display_name"))
  }
}
