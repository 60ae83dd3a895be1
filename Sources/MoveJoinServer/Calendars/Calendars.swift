import HTTPServer
import MoveJoinCore
import MoveJoinModels
import Postgres

/// One activity as a file, and a person's activities as a feed.
struct Calendars: Sendable {
  let database: Database
  let clock: Clock
  let links: Links

  var routes: [PlainRoute] {
    [
      PlainRoute(.get, document: "activities/{activity_id}/calendar.ics", for: ActivityService.getActivity) {
        call in
        let activity = try await call.caller.viewer.activity(
          call.number("activity_id"), inviteCode: call.query("invite_code"), at: clock.now, in: database)
        guard activity.startsAt != nil else { throw Failure.noStart }
        var response = response([activity], isFeed: false)
        response.headers.add(
          "content-disposition", "attachment; filename=\"movejoin-\(activity.activityID).ics\"")
        return response
      },
      PlainRoute(.get, document: "calendars/{token}/movejoin.ics", for: AccountService.getCalendarFeed) {
        call in
        response(try await feed(call.text("token")), isFeed: true)
      },
    ]
  }

  /// The first 1,000 from 90 days ago on, cancelled ones included.
  private func feed(_ token: String) async throws -> [Activity] {
    guard Secret.isWellFormed(token),
      let viewer = try await database.read(
        "SELECT user_id, language FROM users WHERE feed_token = \(token) AND suspended_at IS NULL"
      ).first({ try Viewer(userID: $0.next(Int64.self), language: Language(rawValue: $0.next()) ?? .english) }
      ),
      let userID = viewer.userID
    else { throw Failure.feedNotFound }
    let source: SQL = """
      (SELECT * FROM activities
        WHERE activity_id = ANY(ARRAY(\(sql: Activity.ids(involving: userID)))) AND ends_at > \(clock.now - .days(90))
        ORDER BY closes_at, activity_id LIMIT 1000) a
      """
    return try viewer.shown(
      in: await database.query("\(sql: viewer.select(from: source)) ORDER BY a.closes_at, a.activity_id"))
  }

  private func response(_ activities: [Activity], isFeed: Bool) -> Response {
    Response(
      status: 200, headers: ["content-type": "text/calendar; charset=utf-8"],
      body: ICalendar(activities, isFeed: isFeed, links: links, at: clock.now).bytes)
  }
}

extension Accounts {
  func getCalendarFeed(_: GetCalendarFeedRequest, context caller: Caller) async throws -> CalendarFeed {
    try await setFeedToken("coalesce(feed_token, \(Secret.generate()))", of: caller)
  }

  func replaceCalendarFeed(_: ReplaceCalendarFeedRequest, context caller: Caller) async throws -> CalendarFeed
  {
    try await setFeedToken("\(Secret.generate())", of: caller)
  }

  /// The session is checked again under the lock, so that none that a reset ends can get the next link.
  private func setFeedToken(_ token: SQL, of caller: Caller) async throws -> CalendarFeed {
    let member = try caller.signedIn()
    return try await database.transaction { transaction in
      transaction.lock(member, .exclusive)
      transaction.require(
        "SELECT FROM sessions WHERE token_hash = \(member.tokenHash)", else: Failure.noSession)
      let stored = try await transaction.query(
        "UPDATE users SET feed_token = \(sql: token) WHERE user_id = \(member.userID) RETURNING feed_token")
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
