import MoveJoinClient
import MoveJoinCore
import MoveJoinModels
import Postgres
import Testing

@testable import MoveJoinServer

extension Activity {
  /// Three places taken, a day before the start.
  mutating func needThree() { (minParticipants, maxGuests, decideAt) = (3, 2, later(.days(1))) }
}

@Suite struct QuorumTests {
  @Test func theCountAtTheDecisionSettlesItOnce() async throws {
    try await withMoveJoin(servers: 2) { world in
      let (ann, ben) = try await (world.person(), world.person())
      let (on, off) = try await (ann.create { $0.needThree() }, ann.create { $0.needThree() })
      try await ben.join(on, guests: 1)
      try await ben.join(off)
      try await world.advance(by: .days(1) - .seconds(1))
      let before = try await [ann.get(on), ann.get(off)]
      #expect(before.map(\.status) == [.awaitingQuorum, .awaitingQuorum])

      try await world.advance(by: .seconds(1))
      let after = try await [ann.get(on), ann.get(off)]
      #expect(after.map(\.status) == [.scheduled, .cancelled])
      #expect(after.map(\.version) == before.map { $0.version + 1 })
      #expect(try await ben.leave(on).status == .scheduled)
      #expect(try await ann.edit(on) { $0.startsAt = later(.days(9)) }.status == .scheduled)
      try await world.advance(by: .days(7))
      #expect(try await ann.get(on).status == .scheduled)
    }
  }

  @Test func theServerDecidesWithoutBeingAsked() async throws {
    try await withMoveJoin { world in
      let game = try await world.person().create { $0.needThree() }
      world.time.withLock { $0 = World.beginning + .days(1) }
      for _ in 0..<1200 where try await world.nobody.get(game).status == .awaitingQuorum {
        try await Task.sleep(for: .milliseconds(50))
      }
      #expect(try await world.nobody.get(game).status == .cancelled)
    }
  }

  @Test func aChangeAfterTheDeadlineCannotSwayIt() async throws {
    try await withMoveJoin { world in
      let (ann, ben) = try await (world.person(), world.person())
      let (on, off) = try await (ann.create { $0.needThree() }, ann.create { $0.needThree() })
      try await ben.join(on, guests: 1)
      try await world.database.query("DELETE FROM jobs")
      try await world.advance(by: .days(1))
      #expect(try await ben.leave(on).status == .scheduled)
      #expect(await outcome { try await ben.join(off, guests: 1) } == "ACTIVITY_CANCELLED")
    }
  }

  @Test func anEditMovesOrDropsTheDecision() async throws {
    try await withMoveJoin { world in
      let ann = try await world.person()
      let (moved, dropped) = try await (ann.create { $0.needThree() }, ann.create { $0.needThree() })
      #expect(
        await outcome { try await ann.edit(moved) { $0.startsAt = later(.hours(5)) } }
          == "INVALID_FIELD decide_at")
      #expect(try await ann.edit(moved) { $0.startsAt = later(.days(5)) }.decideAt == later(.days(4)))
      #expect(try await ann.edit(dropped, mask: ["min_participants"]).decideAt == nil)
      try await world.advance(by: .days(1))
      #expect(try await [ann.get(moved).status, ann.get(dropped).status] == [.awaitingQuorum, .scheduled])
      try await world.advance(by: .days(3))
      #expect(try await ann.get(moved).status == .cancelled)
    }
  }
}
