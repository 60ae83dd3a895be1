import MoveJoinClient
import MoveJoinCore
import MoveJoinModels
import Postgres
import Testing
import WireFormat

@testable import MoveJoinServer

/// Putting Kyiv in London's zone, two hours behind, stands for new rules.
@Suite struct AlignmentTests {
  private func changeRules(in world: World) async throws {
    try await world.database.query("UPDATE cities SET time_zone = 'Europe/London' WHERE city_id = \(kyiv)")
  }

  @Test func gamesThatNoOneMovedKeepTheirWallClockTime() async throws {
    try await withMoveJoin { world in
      let (ann, ben) = try await (world.person(), world.person())
      let first = try await ann.create(repeating: Recurrence(count: 3)) {
        $0.startsAt = timestamp("2030-05-07T19:00:00+03:00")
      }
      let games = try await ann.occurrences(of: first)
      try await ben.join(games[2])
      try await ann.edit(games[1]) { $0.startsAt = timestamp("2030-05-14T20:00:00+03:00") }
      try await ann.edit(games[2]) { $0.title = "Edited, but not moved" }
      try await changeRules(in: world)
      for _ in 0..<2 { try await world.servers[0].sweep() }
      let expected = ["2030-05-07T19:00:00+01:00", "2030-05-14T20:00:00+03:00", "2030-05-21T19:00:00+01:00"]
      #expect(try await ann.occurrences(of: first).map(\.startsAt) == expected.map(timestamp))
      #expect(try await ben.inbox() == [.changed])
    }
  }

  @Test func aJobThatNewRulesMakeEarlyIsNotLost() async throws {
    try await withMoveJoin { world in
      let ann = try await world.person()
      let first = try await ann.create(repeating: Recurrence())
      try await world.database.query(
        "UPDATE jobs SET run_at = run_at - interval '1 hour' WHERE kind = 'extend_series'")
      try await world.advance(to: first.closing + .days(7) - .minutes(30))
      try await world.advance(by: .hours(1))
      #expect(try await world.database.query("SELECT FROM activities").count == 14)
    }
  }

  @Test func aServerWithOlderRulesThanAnotherMovesNothing() async throws {
    try await withMoveJoin { world in
      let ann = try await world.person()
      let first = try await ann.create(repeating: Recurrence(count: 2))
      try await world.database.query("INSERT INTO tzdata_versions VALUES ('2999a')")
      try await changeRules(in: world)
      try await world.servers[0].sweep()
      #expect(try await ann.get(first).startsAt == first.startsAt)
      #expect(world.log.withLock { $0.joined() }.contains("tzdata is outdated"))
    }
  }
}
