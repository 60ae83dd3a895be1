import MoveJoinClient
import MoveJoinCore
import MoveJoinModels
import Postgres
import Testing
import WireFormat

@testable import MoveJoinServer

@Suite struct LargeAccountTests {
  @Test func itIsClosedAtOnceAndErasedInSteps() async throws {
    try await withMoveJoin { world in
      let (ann, ben) = try await (world.person("Zzqx"), world.person())
      try await world.copy(ann.create { $0.title = "Zzqxpast" }, times: 600)
      try await world.advance(by: .days(3))
      let game = try await ann.create { ($0.title, $0.startsAt) = ("Zzqxtitle", later(.days(9))) }
      try await ben.join(game)
      try await world.copy(game, times: 300)

      // With no time to wait, the first step is all that is taken here, as if the server had died after it.
      let store = Store(world.database, clock: Clock { world.now }, log: .standardError)
      try await AccountDeletion(store: store).delete(ann.id, longestWait: .zero) { _ in }
      #expect(await outcome { try await ann.create() } == "NO_SESSION")
      #expect(try await world.database.query("SELECT FROM users WHERE email = \(ann.email)").isEmpty)
      await #expect(throws: Moderation.NotFound.self) { try await world.moderation.restore(ann.id) }

      try await world.advance(by: .zero)
      #expect(try await world.tables(holding: "Zzqx") == [])
      #expect(try await world.database.query("SELECT user_id FROM users").values() == [ben.id])
      #expect(
        try await world.database.query("SELECT activity_id FROM activities").values() == [game.activityID])
      #expect(try await ben.inbox() == [.cancelled])
    }
  }

  @Test func itsExportComesInPartsThatLoseNothing() async throws {
    try await withMoveJoin { world in
      let (ann, ben) = try await (world.person(), world.person())
      let game = try await ann.create { $0.description = String(repeating: "🏐", count: 2000) }
      try await world.copy(game, times: 1300)
      try await ben.join(game)
      try await ann.say("Hello", on: game)
      try await world.database.query(
        """
        INSERT INTO notices (user_id, activity_id, created_at, kind)
        SELECT \(ann.id), activity_id, \(world.now), 2 FROM activities LIMIT 450
        """)
      #expect(await outcome { try await ann.accounts.exportAccount(.init()) } == "EXPORT_TOO_LARGE")
      var parts: [AccountExport] = []
      for try await part in ann.client.pages(of: AccountService.exportAccount, .init(inParts: true)) {
        parts.append(part)
      }
      #expect(parts.count == 2)
      #expect(parts.flatMap(\.activities).map(\.activityID) == Array(1...1301))
      #expect(parts.flatMap(\.notices).map(\.noticeID) == (2...451).reversed())
      #expect(parts.flatMap(\.comments).map(\.text) == ["Hello"])
    }
  }
}
