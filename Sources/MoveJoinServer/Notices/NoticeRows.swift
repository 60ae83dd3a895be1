import MoveJoinCore
import MoveJoinModels
import Postgres
import WireFormat

/// How a person's notices are read: as the inbox shows them, and as a channel tells of them.
extension Notice {
  /// Latest first.
  static func select(of userID: Int64, before id: Int64, limit: Int, at now: Instant) -> SQL {
    let activity: SQL = """
      SELECT
        CASE WHEN is_told THEN title ELSE '' END AS title,
        CASE WHEN is_told AND ends_at IS NOT NULL THEN closes_at END AS starts_at,
        time_zone
      FROM activities a, LATERAL (SELECT \(sql: mayDescribeActivity(to: userID, at: now))) told (is_told)
      WHERE activity_id = n.activity_id
      """
    return """
      SELECT notice_id, kind, activity_id, n.created_at, is_read, a.*
      FROM notices n, LATERAL \(sql: .fenced(activity)) a
      WHERE user_id = \(userID) AND notice_id < \(id) ORDER BY notice_id DESC LIMIT \(limit)
      """
  }

  init(row: inout Row) throws {
    try self.init(
      noticeID: row.next(named: "notice_id"),
      kind: NoticeKind(rawValue: row.next(named: "kind")),
      activityID: row.next(named: "activity_id"),
      createdAt: Timestamp(row.next(named: "created_at")),
      read: row.next(named: "is_read"),
      activityTitle: row.next(named: "title"),
      startsAt: row.nextOrNil(named: "starts_at").map { Timestamp($0) },
      timeZone: row.next(named: "time_zone"))
    if let startsAt { utcOffsetSeconds = Zone.orUTC(timeZone).offsetSeconds(at: startsAt.instant) }
  }

  /// What a person's notices of one kind and batch are about now, soonest first.
  static func topics(
    of userID: Int64, kind: NoticeKind, batch: Instant?, at now: Instant, in transaction: Transaction
  )
    async throws -> [NoticeText.Topic]
  {
    let notices: SQL = "user_id = \(userID) AND kind = \(kind.rawValue) AND batch = \(batch)"
    let viewer = Viewer(userID: userID)
    let activities = try await transaction.query(
      """
      \(sql: viewer.select())
      WHERE a.activity_id = ANY(ARRAY(
        SELECT activity_id FROM notices n JOIN activities a USING (activity_id)
        WHERE \(sql: notices) AND \(sql: mayDescribeActivity(to: userID, at: now))))
      ORDER BY a.closes_at, a.activity_id
      """
    ).map { try viewer.access(row: &$0, at: now) }
    guard kind == .commented else { return activities.map { NoticeText.Topic($0) } }
    let comments = try await transaction.query(
      """
      SELECT \(sql: Comment.columns) FROM comments c
      WHERE comment_id = ANY(ARRAY(SELECT comment_id FROM notices WHERE \(sql: notices)))
        AND \(sql: Comment.isShown(to: userID))
      """
    ).map(Comment.init)
    return comments.flatMap { comment in
      activities.filter { $0.record.id == comment.activityID }.map { NoticeText.Topic($0, comment: comment) }
    }
  }

  /// Whether the notice `n` may describe its activity `a`. Someone who can no longer see the activity learns nothing
  /// of it that is newer than their notice.
  private static func mayDescribeActivity(to userID: Int64, at now: Instant) -> SQL {
    "(coalesce(a.edited_at <= n.created_at, true) OR \(sql: Viewer(userID: userID).canSee(at: now)))"
  }
}
