import MoveJoinCore
import MoveJoinModels
import Postgres
import WireFormat

struct Inbox: NoticeServiceHandler {
  let database: Database

  func listNotices(_ request: ListNoticesRequest, context caller: Caller) async throws -> Notices {
    let userID = try caller.signedIn().userID
    let page = try Page(of: "notices", size: request.pageSize, token: request.pageToken)
    var notices = try await database.read(
      Notice.select(of: userID, before: page.after?.id ?? .max, limit: page.limit)
    ).map(Notice.init)
    let token = page.finish(&notices) { (0, $0.noticeID) }
    return Notices(notices: notices, nextPageToken: token, unreadCount: try await unreadCount(of: userID))
  }

  func markNoticesRead(_ request: MarkNoticesReadRequest, context caller: Caller) async throws
    -> MarkNoticesReadResponse
  {
    let userID = try caller.signedIn().userID
    guard request.noticeIDs.count <= 1000 else {
      throw Failure.invalid("notice_ids", "may hold at most 1000 ids")
    }
    try await database.transaction { transaction in
      transaction.enqueue(
        """
        UPDATE notices SET is_read = true
        WHERE user_id = \(userID) AND NOT is_read
          AND (notice_id <= \(request.upToNoticeID) OR notice_id = ANY(\(request.noticeIDs)))
        """)
    }
    return MarkNoticesReadResponse(unreadCount: try await unreadCount(of: userID))
  }

  func setNoticeMail(_ request: SetNoticeMailRequest, context caller: Caller) async throws -> User {
    let userID = try caller.signedIn().userID
    let changed = try await database.query(
      "UPDATE users SET notice_mail_off = \(!request.enabled) WHERE user_id = \(userID) RETURNING \(sql: User.columns)"
    )
    guard let user = try changed.first(User.init) else { throw Failure.noSession }
    return user
  }

  func unsubscribe(_ request: UnsubscribeRequest, context _: Caller) async throws -> UnsubscribeResponse {
    guard Secret.isWellFormed(request.token),
      try await database.query(
        "UPDATE users SET notice_mail_off = true WHERE unsubscribe_token = \(request.token)"
      ).changedCount > 0
    else { throw Failure.badLink }
    return UnsubscribeResponse()
  }

  private func unreadCount(of userID: Int64) async throws -> Int32 {
    try await database.query(
      "SELECT count(*)::integer FROM notices WHERE user_id = \(userID) AND NOT is_read"
    )
    .value()
  }
}

extension Notice {
  /// Whether the notice `n` may describe its activity `a`. Someone who is out of an invite-only one learns
  /// nothing of it that is newer than their notice.
  static let mayTellOfActivity: SQL = """
    (a.invite_code IS NULL OR a.creator_id = n.user_id OR coalesce(a.edited_at <= n.created_at, true)
      OR EXISTS (SELECT FROM activity_participants WHERE user_id = n.user_id AND activity_id = a.activity_id OFFSET 0))
    """

  /// Latest first.
  static func select(of userID: Int64, before id: Int64 = .max, limit: Int? = nil) -> SQL {
    """
    SELECT notice_id, kind, activity_id, n.created_at, is_read, a.*
    FROM notices n, LATERAL (
      SELECT CASE WHEN is_told THEN title ELSE '' END, CASE WHEN is_told AND ends_at IS NOT NULL THEN closes_at END,
        time_zone
      FROM activities a, LATERAL (SELECT \(sql: mayTellOfActivity)) told (is_told)
      WHERE activity_id = n.activity_id OFFSET 0) a
    WHERE user_id = \(userID) AND notice_id < \(id) ORDER BY notice_id DESC LIMIT \(limit)
    """
  }

  init(row: inout Row) throws {
    try self.init(
      noticeID: row.next(), kind: NoticeKind(rawValue: row.next()), activityID: row.next(),
      createdAt: Timestamp(row.next()), read: row.next(), activityTitle: row.next(),
      startsAt: row.nextOrNil().map { Timestamp($0) }, timeZone: row.next())
  }
}
