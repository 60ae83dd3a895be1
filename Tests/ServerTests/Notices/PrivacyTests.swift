import MoveJoinClient
import MoveJoinCore
import MoveJoinModels
import Testing

@testable import MoveJoinServer

@Suite struct PrivacyTests {
  @Test func someoneRemovedLearnsNothingNewFromTheirInbox() async throws {
    try await withMoveJoin { world in
      let (ann, ben, eve) = try await (world.person(), world.person(), world.person())
      let game = try await ann.create { $0.inviteOnly = true }
      for person in [ben, eve] { try await person.join(game, code: game.inviteCode) }
      try await ann.remove(eve, from: game)
      #expect(try await eve.notices.listNotices(.init()).notices.map(\.activityTitle) == ["Football"])
      try await world.advance(by: .minutes(1))
      try await ann.edit(game) { ($0.title, $0.startsAt) = ("At the new place", later(.days(3))) }
      let notice = try #require(await eve.notices.listNotices(.init()).notices.first)
      #expect((notice.kind, notice.activityTitle, notice.startsAt) == (.removed, "", nil))
      #expect(try await ben.notices.listNotices(.init()).notices.map(\.activityTitle) == ["At the new place"])
    }
  }

  @Test func aBlockNamesOnlySomeoneWhoWasInSight() async throws {
    try await withMoveJoin { world in
      let (ann, ben, eve) = try await (world.person("Ann"), world.person("Ben"), world.person())
      try await ann.create { $0.inviteOnly = true }
      let open = try await ben.create()
      #expect(try await eve.safety.blockUser(.init(userID: ann.id)).displayName == "")
      #expect(try await eve.safety.blockUser(.init(userID: ben.id)).displayName == "Ben")
      #expect(await outcome { try await eve.leave(open) } == "ACTIVITY_NOT_FOUND")
      try await world.advance(by: .days(3))
      #expect(try await eve.safety.listBlocks(.init()).blocks.map(\.displayName) == ["Ben", ""])
    }
  }
}
