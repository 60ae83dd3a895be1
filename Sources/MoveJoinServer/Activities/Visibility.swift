import MoveJoinCore
import MoveJoinModels
import Postgres

/// Who sees what. To anyone else an activity does not exist, so no one can trace where a stranger goes.
extension Viewer {
  func canSee(_ activity: Activity, inviteCode: String, at now: Instant) -> Bool {
    if activity.creatorID == userID || activity.myPlace != nil { return true }
    return now < activity.ending && (!activity.inviteOnly || Secret.matches(inviteCode, activity.inviteCode))
  }

  /// The same rule for a search, which meets only upcoming activities, as `a`, and takes no code.
  var canFind: SQL {
    guard let userID else { return "a.invite_code IS NULL" }
    return """
      (a.invite_code IS NULL AND \(sql: Self.organiserIsNotBlocked(by: "\(userID)")) OR a.creator_id = \(userID)
        OR EXISTS (SELECT FROM activity_participants WHERE user_id = \(userID) AND activity_id = a.activity_id OFFSET 0))
      """
  }

  /// The activity as a reply may hold it, or ACTIVITY_NOT_FOUND.
  func activity(_ id: Int64, inviteCode: String = "", at now: Instant, in database: Database) async throws
    -> Activity
  {
    var statement = select(id: id)
    if let userID { statement += " AND \(sql: Self.isNotBlocked(by: "\(userID)"))" }
    let found = try activities(in: await database.read(statement)).first
    return try shown(found, inviteCode: inviteCode, at: now)
  }

  func shown(_ activity: Activity?, inviteCode: String, at now: Instant) throws(Failure) -> Activity {
    guard var activity, canSee(activity, inviteCode: inviteCode, at: now) else { throw .activityNotFound }
    if activity.creatorID != userID { activity.inviteCode = "" }
    return activity
  }

  /// A block hides the other's activities, but for those that the viewer is in. It needs `placeJoin`.
  static func isNotBlocked(by user: SQL) -> SQL {
    "(me.user_id IS NOT NULL OR \(sql: organiserIsNotBlocked(by: user)))"
  }

  private static func organiserIsNotBlocked(by user: SQL) -> SQL {
    "coalesce(a.creator_id, 0) <> ALL(\(sql: Block.ids(blockedBy: user)))"
  }
}
