import MoveJoinClient
import MoveJoinCore
import MoveJoinModels
import Postgres
import Testing
import WireFormat

@testable import MoveJoinServer

/// What replies say of an activity's version and history, and of ids that are missing or hidden.
@Suite struct AnswerTests {
  @Test func theVersionRisesWheneverTheReplyWouldDiffer() async throws {
    try await withMoveJoin { world in
      let (ann, ben) = try await (world.person("Ann"), world.person("Ben"))
      let game = try await ann.create()
      try await ben.join(game)
      let changes: [() async throws -> Void] = [
        { _ = try await ann.accounts.updateProfile(.init(user: User(name: "Anna"))) },
        { _ = try await ben.accounts.updateProfile(.init(user: User(name: "Benny"))) },
        { try await world.database.query("UPDATE cities SET name = 'Kiev' WHERE city_id = \(kyiv)") },
        { try await world.database.query("UPDATE cities SET time_zone = 'UTC' WHERE city_id = \(kyiv)") },
        { try await world.moderation.takeDown(.user, ann.id) },
      ]
      for (step, change) in changes.enumerated() {
        let before = try await ben.get(game).version
        try await change()
        #expect(try await ben.get(game).version > before, "step \(step)")
      }
    }
  }

  @Test func aGameWhoseTimeWasNeverAgreedIsNotCounted() async throws {
    try await withMoveJoin { world in
      let ann = try await world.person()
      try await ann.create { $0.startsAt = nil }
      try await ann.create()
      try await world.advance(by: .days(31))
      #expect(try await ann.activities.countMyActivities(.init()).counts.map(\.count) == [1])
    }
  }

  @Test func aChangeWithoutItsIDIsRefused() async throws {
    try await withMoveJoin { world in
      let ann = try await world.person()
      let game = try await ann.create()
      let none = Activity()
      let cases: [(field: String, call: () async throws -> any Message)] = [
        ("user_id", { try await ann.remove(world.nobody, from: game) }),
        ("user_id", { try await ann.safety.blockUser(.init()) }),
        ("user_id", { try await ann.safety.unblockUser(.init()) }),
        ("comment_id", { try await ann.comments.deleteComment(.init()) }),
        ("activity_id", { try await ann.remove(ann, from: none) }),
        ("activity_id", { try await ann.join(none) }),
        ("activity_id", { try await ann.leave(none) }),
        ("activity_id", { try await ann.edit(none) { $0.title = "New" } }),
        ("activity_id", { try await ann.cancel(none) }),
        ("activity_id", { try await ann.activities.replaceInviteCode(.init()) }),
        ("activity_id", { try await ann.say("Hello", on: none) }),
      ]
      for (field, call) in cases { #expect(await outcome(call) == "INVALID_FIELD \(field)") }
    }
  }

  @Test func aBlockedOrganisersGameIsMissingToEveryCallButAReport() async throws {
    try await withMoveJoin { world in
      let (ann, eve) = try await (world.person(), world.person())
      let game = try await eve.create()
      let comment = try await eve.say("Hello", on: game)
      try await ann.block(eve)
      for row in CallerRow.onOneActivity {
        let expected = row.path == SafetyService.createReport.path ? "OK" : "ACTIVITY_NOT_FOUND"
        #expect(await outcome { try await row.attempt(ann, game, eve) } == expected, "\(row.path)")
      }
      #expect(
        await outcome { try await ann.comments.deleteComment(.init(commentID: comment.commentID)) }
          == "ACTIVITY_NOT_FOUND")
      #expect(try await eve.read(game) == ["Hello"])
    }
  }

  @Test func anOldNoticeOfAnEndedGameShowsNothingNewerThanItsReaderSaw() async throws {
    try await withMoveJoin { world in
      let (ann, ben) = try await (world.person(), world.person())
      let game = try await ann.create()
      try await ben.join(game)
      try await ann.remove(ben, from: game)
      try await world.advance(by: .minutes(1))
      try await ann.edit(game) { ($0.title, $0.startsAt) = ("Renamed", later(.days(3))) }
      #expect(try await ben.notices.listNotices(.init()).notices.map(\.activityTitle) == ["Renamed"])
      try await world.advance(by: .days(4))
      let notice = try #require(try await ben.notices.listNotices(.init()).notices.first)
      #expect(notice.activityTitle == "" && notice.startsAt == nil)
    }
  }

  @Test func aReportWhileItsReporterIsDeletedFindsNoSession() async throws {
    try await withMoveJoin { world in
      let (ann, ben) = try await (world.person(), world.person())
      let report = try await world.database.transaction { transaction in
        try await transaction.query("DELETE FROM users WHERE user_id = \(ann.id)")
        let report = Task { await outcome { try await ann.report(Report(userID: ben.id)) } }
        try await world.waitUntilSomeoneWaitsForALock()
        return report
      }
      #expect(await report.value == "NO_SESSION")
    }
  }
}
