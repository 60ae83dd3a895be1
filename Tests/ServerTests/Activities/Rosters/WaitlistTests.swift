import MoveJoinClient
import MoveJoinModels
import Postgres
import Testing

@Suite struct WaitlistTests {
  @Test(arguments: ["leaving", "removal", "a smaller party", "a raised capacity", "a deleted account"])
  func oneFreedPlacePromotesOnlyTheFirst(cause: String) async throws {
    try await withMoveJoin { world in
      let (ann, ben, first, second) = try await (
        world.person(), world.person(), world.person(), world.person()
      )
      let game = try await ann.create(capacity: 3) { $0.maxGuests = 1 }
      try await ann.join(game, guests: 1)
      try await ben.join(game)
      #expect(try await first.join(game, waiting: true).waitlistPosition == 1)
      #expect(try await second.join(game, waiting: true).waitlistPosition == 2)
      switch cause {
      case "leaving": try await ben.leave(game)
      case "removal": try await ann.remove(ben, from: game)
      case "a smaller party": try await ann.join(game, guests: 0)
      case "a raised capacity": try await ann.edit(game) { $0.capacity = 4 }
      default: try await ben.deleteAccount()
      }
      #expect(try await [first.position(in: game), second.position(in: game)] == [0, 1])
      #expect(try await ann.get(game).waitingCount == 1)
    }
  }

  @Test func aLargePartyIsPassedOverAndKeepsItsPosition() async throws {
    try await withMoveJoin { world in
      let (ann, ben, family, single) = try await (
        world.person(), world.person(), world.person(), world.person()
      )
      let game = try await ann.create(capacity: 3) { $0.maxGuests = 2 }
      try await ben.join(game, guests: 1)
      try await family.join(game, guests: 2, waiting: true)
      try await single.join(game, waiting: true)
      #expect(await outcome { try await ben.join(game, guests: 2, waiting: true) } == "ACTIVITY_FULL")
      #expect(try await ben.join(game).guests == 1)
      try await ben.leave(game)
      #expect(try await [family.position(in: game), single.position(in: game)] == [1, 0])
      #expect(try await family.join(game, guests: 0).waitlistPosition == 0)
      for guests: Int32 in [3, -1, .max] {
        #expect(await outcome { try await ben.join(game, guests: guests) } == "INVALID_FIELD guests")
      }
    }
  }

  @Test func someoneRemovedCannotComeBack() async throws {
    try await withMoveJoin { world in
      let (ann, ben) = try await (world.person(), world.person())
      let (game, another) = try await (ann.create(capacity: 2), ann.create())
      try await ben.join(game)
      #expect(try await ann.remove(ben, from: game) == ann.remove(ben, from: game))
      #expect(await outcome { try await ben.join(game) } == "REMOVED_FROM_ACTIVITY")
      try await world.person().join(game)
      #expect(await outcome { try await ben.join(game) } == "REMOVED_FROM_ACTIVITY")
      #expect(await outcome { try await ben.join(another) } == "OK")
      #expect(await outcome { try await ann.remove(ann, from: game) } == "INVALID_FIELD user_id")
    }
  }

  @Test func theQueueHoldsFiveHundred() async throws {
    try await withMoveJoin { world in
      let (ann, ben, last, late) = try await (world.person(), world.person(), world.person(), world.person())
      let game = try await ann.create(capacity: 2)
      try await ben.join(game)
      try await world.database.query(
        """
        WITH crowd AS (
          INSERT INTO users (email, email_key, password_hash, language, created_at)
          SELECT n, n, '', 'en', now() FROM generate_series(1, 499) n RETURNING user_id)
        INSERT INTO activity_participants (activity_id, user_id, joined_at, is_waiting)
        SELECT \(game.activityID), user_id, now(), true FROM crowd
        """)
      #expect(try await last.join(game, waiting: true).waitlistPosition == 500)
      #expect(await outcome { try await late.join(game, waiting: true) } == "QUEUE_FULL")
      #expect(try await ann.edit(game) { $0.capacity = 501 }.waitingCount == 1)
      #expect(try await last.position(in: game) == 1)
    }
  }
}
