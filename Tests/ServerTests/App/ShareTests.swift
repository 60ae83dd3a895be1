import MoveJoinClient
import MoveJoinCore
import MoveJoinModels
import Postgres
import Testing
import WireFormat

@testable import MoveJoinServer

/// No one caller takes more than their share. A wait that should not happen ends in an error, so nothing is timed.
@Suite struct ShareTests {
  private func limited(_ configuration: inout Server.Configuration) {
    configuration.limitsRates = true
    configuration.database.statementTimeout = .seconds(20)
  }

  @Test func callsThatWaitForOneAccountsLockLeaveThePoolToOthers() async throws {
    try await withMoveJoin(configure: limited) { world in
      let (ann, ben) = try await (world.person(), world.person())
      let creations = try await world.database.transaction { transaction in
        try await transaction.query("SELECT FROM users WHERE user_id = \(ann.id) FOR UPDATE")
        let creations = Task { try await atOnce(0..<40) { _ in await outcome { try await ann.create() } } }
        try await eventually("her calls have arrived") {
          try await world.metric("movejoin_requests_in_progress") >= 20
        }
        #expect(await outcome { try await ben.create() } == "OK")
        #expect(try await world.metric("movejoin_pool_in_use") <= world.metric("movejoin_pool_size") / 4)
        return creations
      }
      #expect(Set(try await creations.value) == ["OK"])
    }
  }

  @Test(arguments: ["mail", "jobs", "notices", "events"])
  func aLockOnABackgroundTableIsNotWaitedForOnTheSharedConnection(table: String) async throws {
    try await withMail { world, _ in
      let ann = try await world.person()
      let game = try await ann.create()
      try await world.database.transaction { transaction in
        try await transaction.query("LOCK TABLE \(identifier: table)")
        if table == "notices" { Task { _ = try? await ann.inbox() } }
        try await world.waitUntilSomeoneWaitsForALock()
        let waits: SQL = """
          SELECT pid || ' ' || query_start FROM pg_stat_activity
          WHERE datname = current_database() AND wait_event_type = 'Lock'
          """
        let before = Set(try await world.database.query(waits).values(of: String.self))
        // So many at once take several connections, and so reach every loop.
        for _ in 0..<3 { #expect(try await atOnce(0..<16) { _ in try await ann.get(game) }.count == 16) }
        let after = Set(try await world.database.query(waits).values(of: String.self))
        #expect(before.isSubset(of: after), "the reads must not have just outlasted the wait")
      }
    }
  }

  @Test func aBlockThatWaitsDoesNotHoldUpThePersonWhoIsBlocked() async throws {
    try await withMoveJoin { world in
      let (ben, eve) = try await (world.person(), world.person())
      let block = try await world.database.transaction { transaction in
        try await transaction.query("SELECT FROM users WHERE user_id = \(eve.id) FOR UPDATE")
        let block = Task { await outcome { try await eve.block(ben) } }
        try await world.waitUntilSomeoneWaitsForALock()
        try await ben.create()
        return block
      }
      #expect(await block.value == "OK")
    }
  }

  @Test func aCityPageFindsWhatLiesBehindAnyNumberOfHiddenGames() async throws {
    try await withMoveJoin { world in
      let (ann, eve) = try await (world.person(), world.person())
      try await world.copy(eve.create { $0.inviteOnly = true }, times: 1000)
      let game = try await ann.create { $0.startsAt = later(.days(3)) }
      #expect(try await world.nobody.search(.init(cityID: kyiv)).map(\.activityID) == [game.activityID])
      #expect(try await eve.search(.init(cityID: kyiv)).count == 20)
    }
  }

  @Test func anAccountHasACapOnUpcomingActivities() async throws {
    try await withMoveJoin { world in
      let ann = try await world.person()
      let series = try await ann.create(repeating: Recurrence())
      try await world.copy(ann.create(), times: 4985)
      #expect(
        await outcome { try await ann.create(repeating: Recurrence(count: 2)) } == "TOO_MANY_ACTIVITIES")
      #expect(await outcome { try await ann.create() } == "OK")
      #expect(await outcome { try await ann.create() } == "TOO_MANY_ACTIVITIES")
      // Moving the last game to the front would have the series make twelve more.
      let last = try #require(try await ann.occurrences(of: series).last)
      #expect(
        await outcome { try await ann.edit(last, andFollowing: true) { $0.startsAt = later(.days(1)) } }
          == "TOO_MANY_ACTIVITIES")
      #expect(await outcome { try await ann.edit(series, andFollowing: true) { $0.title = "New" } } == "OK")
    }
  }

  @Test func anAccountHasACapOnStreams() async throws {
    try await withMoveJoin(configure: limited) { world in
      let (ann, ben) = try await (world.person(), world.person())
      let game = try await ann.create()
      var streams: [Watching] = []
      for _ in 0..<200 { streams.append(try await Watching(game, as: ann.client)) }
      #expect(await outcome { try await Watching(game, as: ann.client) } == "TOO_MANY_STREAMS")
      #expect(await outcome { try await Watching(game, as: ben.client) } == "OK")
      withExtendedLifetime(streams) {}
    }
  }

  @Test func aRenameReachesAnyNumberOfActivitiesInSteps() async throws {
    try await withMoveJoin { world in
      let ann = try await world.person("Ann")
      try await world.copy(ann.create(), times: 1200)
      for name in ["Anna", "Hanna"] {
        _ = try await ann.accounts.updateProfile(.init(user: User(name: name)))
      }
      try await world.advance(by: .zero)
      #expect(
        try await world.database.query("SELECT DISTINCT creator_name FROM activities").values() == ["Hanna"])
    }
  }
}
