import EventLoop
import MoveJoinCore
import MoveJoinModels
import Postgres

/// One activity as a calendar file, a person's activities as a feed, and the feed's link.
struct CalendarHandler: Sendable {
  private static let mostInFeed = 1000
  /// A feed has its descriptions, the upcoming activities' first, until they add up to this many bytes.
  private static let descriptionBytesInFeed = 256 << 10

  let database: Database
  let clock: Clock
  let links: Links
  let languages: Languages
  /// A long feed takes milliseconds to write, which no loop can spare.
  private let writer: WorkerPool
  private let turns = Turns(atOnce: 2)

  init(database: Database, clock: Clock, links: Links, languages: Languages) throws {
    self.database = database
    self.clock = clock
    self.links = links
    self.languages = languages
    writer = try WorkerPool(name: "calendars", threads: 1, queueLimit: 64)
  }

  func file(_ request: GetActivityRequest, as caller: Caller) async throws -> [UInt8] {
    let rows = try await database.read(
      "\(sql: caller.viewer.select(Self.columns(description: "a.description"))) WHERE a.activity_id = \(request.activityID)"
    )
    guard let entry = try entries(in: rows, for: caller.viewer, inviteCode: request.inviteCode).first else {
      throw Failure.activityNotFound
    }
    try entry.access.require(.see)
    guard entry.access.record.startsAt != nil else { throw Failure.noStart }
    return ICalendar([entry], isFeed: false, in: caller.language, links: links).bytes
  }

  /// The activities from 90 days ago on, cancelled ones included.
  func feed(token: String) async throws -> [UInt8] {
    guard Secret.isWellFormed(token) else { throw Failure.feedNotFound }
    let owner = try await database.read(
      "SELECT user_id, language FROM users WHERE feed_token = \(token) AND suspended_at IS NULL"
    ).first { try (id: $0.next(Int64.self), language: languages.stored($0.next())) }
    guard let owner else { throw Failure.feedNotFound }
    return try await turns.forNetwork {
      let rows = try await database.query(feedStatement(for: owner.id))
      return try await writer.run {
        Result {
          let entries = try entries(in: rows, for: Viewer(userID: owner.id))
          return ICalendar(entries, isFeed: true, in: owner.language, links: links).bytes
        }
      }.get()
    }
  }

  func getFeedLink(_: GetCalendarFeedRequest, as user: SignedInUser) async throws -> CalendarFeed {
    try await setFeedToken("coalesce(feed_token, \(Secret.generate()))", of: user)
  }

  func replaceFeedLink(_: ReplaceCalendarFeedRequest, as user: SignedInUser) async throws -> CalendarFeed {
    try await setFeedToken("\(Secret.generate())", of: user)
  }

  private func feedStatement(for userID: Int64) -> SQL {
    let now = clock.now
    // Those that have not ended come first, and on each side of now the nearest.
    let byImportance: SQL = "ends_at < \(now), greatest(closes_at - \(now), \(now) - closes_at), activity_id"
    let source: SQL = """
      (SELECT *, sum(octet_length(description)) OVER (ORDER BY \(sql: byImportance)) AS bytes_so_far
        FROM (
          SELECT * FROM activities
          WHERE activity_id = ANY(ARRAY(\(sql: ActivityRecord.ids(involving: userID)))) AND ends_at > \(now - .days(90))
          ORDER BY \(sql: byImportance) LIMIT \(Self.mostInFeed)) a) a
      """
    let columns = Self.columns(
      description: "CASE WHEN bytes_so_far <= \(Self.descriptionBytesInFeed) THEN a.description ELSE '' END")
    return "\(sql: Viewer(userID: userID).select(columns, from: source)) ORDER BY a.closes_at, a.activity_id"
  }

  private static func columns(description: SQL) -> SQL {
    "coalesce(a.revised_at, a.edited_at, a.created_at), \(sql: ActivityRecord.columns(description: description))"
  }

  private func entries(in rows: Rows, for viewer: Viewer, inviteCode: String = "") throws -> [ICalendar.Entry]
  {
    let now = clock.now
    return try rows.map { row in
      try ICalendar.Entry(
        revisedAt: row.next(), access: viewer.access(row: &row, inviteCode: inviteCode, at: now))
    }
  }

  /// The session is checked again under the lock, so that none that a reset ends can get the next link.
  private func setFeedToken(_ token: SQL, of user: SignedInUser) async throws -> CalendarFeed {
    try await database.transaction { transaction in
      transaction.lock(user, .exclusive)
      transaction.require(
        "SELECT FROM sessions WHERE token_hash = \(user.tokenHash)", else: Failure.noSession)
      let stored = try await transaction.query(
        "UPDATE users SET feed_token = \(sql: token) WHERE user_id = \(user.id) RETURNING feed_token")
      return CalendarFeed(url: links.feed(try stored.value()))
    }
  }
}

extension Failure {
  fileprivate static let noStart = Failure(
    .failedPrecondition, "NO_START", "The activity has no start yet, so it cannot go in a calendar.")
  fileprivate static let feedNotFound = Failure(
    .notFound, "FEED_NOT_FOUND", "There is no calendar at this link. It may have been replaced.")
}
