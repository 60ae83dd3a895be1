import MoveJoinCore
import MoveJoinModels
import Postgres
import WireFormat

struct Safety: SafetyServiceHandler {
  let database: Database
  let clock: Clock

  /// It locks every activity that the other could be joining, so a join comes either before it, and is undone,
  /// or after it, and is refused.
  func blockUser(_ request: BlockUserRequest, context caller: Caller) async throws -> Block {
    let member = try caller.signedIn()
    guard request.userID != member.userID else { throw Failure.invalid("user_id", "must be someone else's") }
    return try await database.transaction { transaction in
      transaction.lock(member, .exclusive)
      let upcoming = try await LockedActivity.all(
        where: "a.creator_id = \(member.userID) AND a.closes_at > \(clock.now)", as: caller.viewer,
        clock: clock,
        in: transaction)
      let knowsName: Bool = try await transaction.query(couldSee(request.userID, by: member.userID)).value()
      for var locked in upcoming where locked.activity.isOpen(at: locked.now) {
        if let party = try await locked.party(of: request.userID) { try await locked.remove(party) }
      }
      let stored = try await transaction.query(
        """
        INSERT INTO blocks AS b (blocker_id, blocked_id, created_at, knows_name)
        SELECT \(member.userID), user_id, \(clock.now), \(knowsName) FROM users WHERE user_id = \(request.userID) FOR KEY SHARE
        ON CONFLICT (blocker_id, blocked_id) DO UPDATE SET created_at = b.created_at RETURNING \(sql: Block.columns)
        """)
      guard let block = try stored.first(Block.init) else { throw Failure.userNotFound }
      return block
    }
  }

  func unblockUser(_ request: UnblockUserRequest, context caller: Caller) async throws -> UnblockUserResponse
  {
    let userID = try caller.signedIn().userID
    try await database.query(
      "DELETE FROM blocks WHERE blocker_id = \(userID) AND blocked_id = \(request.userID)")
    return UnblockUserResponse()
  }

  func listBlocks(_ request: ListBlocksRequest, context caller: Caller) async throws -> Blocks {
    let userID = try caller.signedIn().userID
    let page = try Page(of: "blocks", size: request.pageSize, token: request.pageToken)
    var filter: SQL = "blocker_id = \(userID)"
    if let after = page.after {
      filter += " AND (created_at, blocked_id) < (\(Instant(microseconds: after.position)), \(after.id))"
    }
    var blocks = try await database.query(
      """
      SELECT \(sql: Block.columns) FROM blocks b WHERE \(sql: filter)
      ORDER BY created_at DESC, blocked_id DESC LIMIT \(page.limit)
      """
    ).map(Block.init)
    let token = page.finish(&blocks) { ($0.createdAt?.instant.microseconds ?? 0, $0.userID) }
    return Blocks(blocks: blocks, nextPageToken: token)
  }

  /// Selects whether a person organises, joined or commented on an activity that the viewer can see.
  private func couldSee(_ userID: Int64, by viewerID: Int64) -> SQL {
    """
    SELECT EXISTS (
      SELECT FROM activities a
      WHERE activity_id = ANY(ARRAY(
          \(sql: Activity.ids(involving: userID)) UNION SELECT activity_id FROM comments WHERE author_id = \(userID)))
        AND (invite_code IS NULL AND coalesce(ends_at, closes_at) > \(clock.now)
          OR activity_id = ANY(ARRAY(\(sql: Activity.ids(involving: viewerID))))))
    """
  }
}

extension Block {
  /// Of the table named `b`.
  static let columns: SQL =
    "blocked_id, coalesce((SELECT display_name FROM users WHERE user_id = b.blocked_id AND knows_name), ''), created_at"

  /// An array, which PostgreSQL reads once for a whole statement.
  static func ids(blockedBy user: SQL) -> SQL {
    "ARRAY(SELECT blocked_id FROM blocks WHERE blocker_id = \(sql: user))"
  }

  static func exists(by blocker: Int64, of blocked: Int64) -> SQL {
    "EXISTS (SELECT FROM blocks WHERE blocker_id = \(blocker) AND blocked_id = \(blocked))"
  }

  init(row: inout Row) throws {
    try self.init(userID: row.next(), displayName: row.next(), createdAt: Timestamp(row.next()))
  }
}

extension Failure {
  static let userNotFound = Failure(.notFound, "USER_NOT_FOUND", "There is no such person.")
  static let cannotJoin = Failure(
    .permissionDenied, "CANNOT_JOIN", "This organiser's activities are not open to you.")
}
