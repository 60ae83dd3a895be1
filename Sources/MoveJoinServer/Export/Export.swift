import MoveJoinCore
import MoveJoinModels
import Postgres
import WireFormat

extension Accounts {
  func exportAccount(_: ExportAccountRequest, context caller: Caller) async throws -> AccountExport {
    let userID = try caller.signedIn().userID
    return try await database.transaction { transaction in
      transaction.enqueue("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
      let account = try await transaction.query(
        "SELECT \(sql: User.columns), created_at, feed_token FROM users WHERE user_id = \(userID)"
      ).first { row in
        try AccountExport(
          exportedAt: Timestamp(clock.now), user: User(row: &row), signedUpAt: Timestamp(row.next()),
          calendarFeed: row.nextOrNil().map { CalendarFeed(url: links.feed($0)) })
      }
      guard var export = account else { throw Failure.noSession }
      try await export.addActivities(of: userID, as: caller.viewer, from: transaction)
      try await export.addRecords(of: userID, from: transaction)
      return export
    }
  }
}

extension AccountExport {
  fileprivate mutating func addActivities(of userID: Int64, as viewer: Viewer, from transaction: Transaction)
    async throws
  {
    activities = try viewer.shown(
      in: await transaction.query(
        """
        \(sql: viewer.select())
        WHERE a.activity_id = ANY(ARRAY(\(sql: Activity.ids(involving: userID)))) ORDER BY a.activity_id
        """))
    places = activities.compactMap(\.myPlace)
    seriesTemplates = try await transaction.query(
      """
      SELECT template, series_id, invite_code, anchor, interval_weeks, day_offsets, occurrence_count
      FROM series WHERE creator_id = \(userID) ORDER BY series_id
      """
    ).map { row in
      var template = try Activity(protobuf: row.next(Bytes.self).contents)
      (template.seriesID, template.inviteCode) = try (row.next(), row.next())
      template.recurrence = try WeeklyPattern(row: &row).recurrence
      // A template has a length, but no date of its own.
      (template.startsAt, template.endsAt, template.closesAt, template.decideAt) = (nil, nil, nil, nil)
      return template
    }
    removedFromActivityIDs = try await transaction.query(
      "SELECT activity_id FROM activity_removals WHERE user_id = \(userID) ORDER BY 1"
    ).values()
  }

  fileprivate mutating func addRecords(of userID: Int64, from transaction: Transaction) async throws {
    sessions = try await transaction.query(
      "SELECT created_at, expires_at FROM sessions WHERE user_id = \(userID) ORDER BY 1"
    ).map { try SessionRecord(createdAt: Timestamp($0.next()), expiresAt: Timestamp($0.next())) }
    comments = try await transaction.query(
      "SELECT \(sql: Comment.columns) FROM comments c WHERE author_id = \(userID) ORDER BY 1"
    ).map(Comment.init)
    notices = try await transaction.query(Notice.select(of: userID)).map(Notice.init)
    blocks = try await transaction.query(
      "SELECT \(sql: Block.columns) FROM blocks b WHERE blocker_id = \(userID) ORDER BY 1"
    ).map(Block.init)
    reports = try await transaction.query(
      "SELECT \(sql: Report.columns) FROM reports WHERE reporter_id = \(userID) ORDER BY 1"
    ).map(Report.init)
    mail = try await transaction.query(
      "SELECT kind, address, created_at, finished_at FROM mail WHERE user_id = \(userID) ORDER BY mail_id"
    ).map { row in
      try MailRecord(
        kind: row.next(), address: row.nextOrNil() ?? "", createdAt: Timestamp(row.next()),
        finishedAt: row.nextOrNil().map { Timestamp($0) })
    }
  }
}
