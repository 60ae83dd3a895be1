import MoveJoinCore
import MoveJoinModels
import Postgres
import WireFormat

/// What a report is about, and what the operator can take down.
package enum Subject: String, CaseIterable, Sendable {
  case activity, comment, user
}

extension Safety {
  func createReport(_ request: CreateReportRequest, context caller: Caller) async throws -> Report {
    let member = try caller.signedIn()
    let typed = request.report ?? Report()
    let named = [(Subject.activity, typed.activityID), (.comment, typed.commentID), (.user, typed.userID)]
      .filter { $0.1 != 0 }
    guard let (subject, id) = named.first, named.count == 1 else {
      throw Failure.invalid("report", "must have exactly one of activity_id, comment_id and user_id")
    }
    guard typed.reason.label != nil else {
      throw Failure.invalid("reason", "must be one of the ReportReason values")
    }
    let details = try typed.details.checked(as: "details", length: 0...2000, allowingLines: true)
    let accused = try await person(behind: subject, id, seenBy: caller.viewer, inviteCode: request.inviteCode)
    guard accused != member.userID else { throw Failure.invalid("report", "must be about someone else") }
    return try await database.transaction { transaction in
      transaction.lock(member, .shared)
      let stored = try await transaction.query(
        """
        INSERT INTO reports (reporter_id, accused_id, subject, subject_id, reason, details, created_at)
        SELECT \(member.userID), user_id, \(subject.rawValue), \(id), \(typed.reason.rawValue), \(details), \(clock.now)
        FROM users WHERE user_id = \(accused) FOR KEY SHARE
        ON CONFLICT (subject, subject_id, reporter_id) WHERE settled_at IS NULL
        DO UPDATE SET reason = excluded.reason, details = excluded.details
        RETURNING \(sql: Report.columns), xmax = 0
        """
      ).first { try (report: Report(row: &$0), isNew: $0.next(Bool.self)) }
      guard let stored else { throw Failure.userNotFound }
      if stored.isNew { transaction.queue(.report, for: member.userID, at: clock.now) }
      return stored.report
    }
  }

  /// Blocks are passed over here: people often block first, and report afterwards.
  private func person(behind subject: Subject, _ id: Int64, seenBy viewer: Viewer, inviteCode: String)
    async throws -> Int64
  {
    func visibleActivity(_ id: Int64) async throws -> Activity? {
      try viewer.activities(in: await database.read(viewer.select(id: id)))
        .first { viewer.canSee($0, inviteCode: inviteCode, at: clock.now) }
    }
    switch subject {
    case .user: return id
    case .activity:
      guard let activity = try await visibleActivity(id) else { throw Failure.activityNotFound }
      return activity.creatorID
    case .comment:
      let comment = try await database.read(
        "SELECT \(sql: Comment.columns) FROM comments c WHERE comment_id = \(id)"
      ).first(Comment.init)
      guard let comment, try await visibleActivity(comment.activityID) != nil else {
        throw Failure.commentNotFound
      }
      return comment.authorID
    }
  }
}

extension Report {
  static let columns: SQL = "report_id, subject, subject_id, reason, details, created_at, settled_at"

  init(row: inout Row) throws {
    self.init(reportID: try row.next())
    switch try (Subject(rawValue: row.next()), row.next(Int64.self)) {
    case (.activity, let id): activityID = id
    case (.comment, let id): commentID = id
    case (_, let id): userID = id
    }
    (reason, details) = try (ReportReason(rawValue: row.next()), row.next())
    (createdAt, settledAt) = try (Timestamp(row.next()), row.nextOrNil().map { Timestamp($0) })
  }
}

extension ReportReason {
  /// Nil for a number that the schema does not have.
  var label: String? {
    [
      .unspecified: "other", .spam: "spam", .harassment: "harassment", .offensive: "offensive",
      .unsafe: "unsafe",
    ][self]
  }
}
