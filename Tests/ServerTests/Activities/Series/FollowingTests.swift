import MoveJoinClient
import MoveJoinCore
import MoveJoinModels
import Postgres
import Testing
import WireFormat

@testable import MoveJoinServer

/// "This and the following", in series that have exceptions. Kyiv is at +03:00 throughout.
@Suite struct FollowingTests {
  private func at(_ dayAndHour: String) -> Timestamp { timestamp("2030-\(dayAndHour):00:00+03:00") }

  /// From Tuesday, 7 May, at 19:00.
  private func tuesdays(_ count: Int32, by ann: Person) async throws -> [Activity] {
    let first = try await ann.create(repeating: Recurrence(count: count)) { $0.startsAt = at("05-07T19") }
    return try await ann.occurrences(of: first)
  }

  private func starts(of games: [Activity], for ann: Person) async throws -> [Timestamp?] {
    try await atOnce(games) { try await ann.get($0).startsAt }
  }

  @Test func followingMeansLaterInTime() async throws {
    try await withMoveJoin { world in
      let ann = try await world.person()
      let games = try await tuesdays(4, by: ann)
      try await ann.edit(games[0]) { $0.startsAt = at("06-04T19") }
      try await ann.edit(games[0], andFollowing: true) { $0.title = "Postponed" }
      try await ann.edit(games[2], andFollowing: true) { $0.venue = "Hall" }
      try await ann.cancel(games[0], andFollowing: true)
      let after = try await atOnce(games) { try await ann.get($0) }
      #expect(after.map(\.title) == ["Postponed", "Football", "Football", "Football"])
      #expect(after.map(\.venue) == ["Hall", "", "Hall", "Hall"])
      #expect(after.map(\.status) == [.cancelled, .scheduled, .scheduled, .scheduled])
    }
  }

  @Test func gamesThatAreNotMadeYetDoNotFollowOneThatWasPostponedPastThem() async throws {
    try await withMoveJoin { world in
      let ann = try await world.person()
      let games = try await tuesdays(0, by: ann)
      try await ann.edit(games[0]) { $0.startsAt = at("08-21T19") }
      try await ann.cancel(games[0], andFollowing: true)
      try await world.advance(to: at("08-01T12").instant)
      #expect(
        try await ann.occurrences(of: games[0]).map(\.startsAt)
          == ["08-06T19", "08-13T19", "08-20T19"].map(at))
    }
  }

  @Test func aMoveIsMeasuredFromThePattern() async throws {
    try await withMoveJoin { world in
      let ann = try await world.person()
      let games = try await tuesdays(4, by: ann)
      try await ann.edit(games[1]) { $0.startsAt = at("05-15T19") }
      let moved = try await ann.edit(games[1], andFollowing: true) { $0.startsAt = at("05-14T20") }
      #expect(
        try await starts(of: games, for: ann) == ["05-07T19", "05-14T20", "05-21T20", "05-28T20"].map(at))
      #expect(moved.recurrence?.weekdays == [2])
    }
  }

  @Test func aPostponedGameDoesNotDragTheFollowingAlongByItsWeeks() async throws {
    try await withMoveJoin { world in
      let ann = try await world.person()
      let games = try await tuesdays(4, by: ann)
      try await ann.edit(games[0]) { $0.startsAt = at("05-22T19") }
      try await ann.edit(games[0], andFollowing: true) { $0.startsAt = at("05-22T20") }
      #expect(
        try await starts(of: games, for: ann) == ["05-22T20", "05-14T19", "05-21T19", "05-29T20"].map(at))
    }
  }

  /// Each moves one game alone, and then one with the following to Tuesday, 14 May, at 20:00.
  @Test(arguments: [
    (1, "05-22T19", 1, ["05-07T19", "05-14T20", "05-21T20", "05-28T20"]),
    (2, "05-21T20", 1, ["05-07T19", "05-14T20", "05-21T20", "05-28T20"]),
    (3, "05-13T19", 3, ["05-07T19", "05-14T19", "05-21T20", "05-14T20"]),
  ])
  func anExceptionDistortsNothing(alone: Int, to start: String, pivot: Int, expected: [String]) async throws {
    try await withMoveJoin { world in
      let ann = try await world.person()
      let games = try await tuesdays(4, by: ann)
      try await ann.edit(games[alone]) { $0.startsAt = at(start) }
      try await ann.edit(games[pivot], andFollowing: true) { $0.startsAt = at("05-14T20") }
      #expect(try await starts(of: games, for: ann) == expected.map(at))
    }
  }

  @Test func aGameFarPastItsSeriesMakesNoCallLarge() async throws {
    try await withMoveJoin { world in
      let ann = try await world.person()
      let first = try await ann.create(repeating: Recurrence(weekdays: Array(1...7)))
      try await ann.edit(first) { $0.startsAt = later(.days(730)) }
      #expect(
        await outcome { try await ann.edit(first, andFollowing: true) { $0.title = "New" } }
          == "INVALID_FIELD and_following")
      try await ann.cancel(first, andFollowing: true)
      #expect(try await world.database.query("SELECT FROM activities").count == 85)
    }
  }

  @Test func noMoveTakesAGameBeyondTwoYears() async throws {
    try await withMoveJoin { world in
      let ann = try await world.person()
      let games = try await tuesdays(2, by: ann)
      let limit = World.beginning + .days(731)
      #expect(
        await outcome { try await ann.edit(games[0], andFollowing: true) { $0.startsAt = later(.days(730)) } }
          == "INVALID_FIELD starts_at")
      for _ in 0..<3 {
        try await ann.edit(games[0], andFollowing: true) { $0.startsAt = later(.days(700)) }
        try await ann.edit(games[0]) { $0.startsAt = later(.days(5)) }
      }
      #expect(try await ann.get(games[1]).closing <= limit)

      let far = try await ann.create(repeating: Recurrence()) { $0.startsAt = later(.days(720)) }
      #expect(try await ann.occurrences(of: far).count == 2)
      try await world.advance(by: .days(4))
      #expect(try await ann.occurrences(of: far).count == 3)
    }
  }

  @Test func aRowBeyondTheYear9999BreaksNoList() async throws {
    try await withMoveJoin { world in
      let ann = try await world.person()
      for _ in 0..<3 { try await ann.create() }
      try await world.database.query(
        "UPDATE activities SET closes_at = '12000-01-01', ends_at = '12000-01-02' WHERE activity_id > 1")
      var seen: [Int64] = []
      for try await page in world.visitor.pages(
        of: ActivityService.searchActivities, .init(cityID: kyiv, pageSize: 1))
      {
        _ = try page.json()
        seen += page.activities.map(\.activityID)
        try #require(seen.count <= 3)
      }
      #expect(seen == [1, 2, 3])
    }
  }
}
