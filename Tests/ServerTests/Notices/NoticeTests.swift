import MoveJoinClient
import MoveJoinCore
import MoveJoinModels
import Postgres
import Testing
import WireFormat

@testable import MoveJoinServer

@Suite struct NoticeTests {
  @Test func aRaisedLimitTellsTheFirstInLineOnceAndTheSecondNothing() async throws {
    try await withMoveJoin { world in
      let people = try await world.people(4)
      let game = try await people[0].create(capacity: 2)
      for person in people.dropFirst() { try await person.join(game, waiting: true) }
      _ = try await atOnce(0..<5) { _ in try await people[0].edit(game) { $0.capacity = 3 } }
      #expect(try await atOnce(people) { try await $0.inbox() } == [[], [], [.promoted], []])
    }
  }

  @Test func eachChangeTellsOthersOnceAndNeverTheActor() async throws {
    try await withMoveJoin { world in
      let people = try await world.people(4)
      let (ann, ben, cleo, dan) = (people[0], people[1], people[2], people[3])
      let game = try await ann.create(capacity: 3) { $0.maxGuests = 1 }
      try await ben.join(game)
      try await cleo.join(game, guests: 1, waiting: true)
      try await cleo.join(game, guests: 0)
      try await dan.join(game, waiting: true)
      try await ann.edit(game) { $0.title = "Futsal" }
      #expect(await outcome { try await ann.edit(game) { ($0.venue, $0.capacity) = ("Park", 2) } } != "OK")
      #expect(try await atOnce(people) { try await $0.inbox() } == [[], [], [], []])

      for _ in 0..<2 { try await ann.edit(game) { $0.venue = "Park" } }
      for _ in 0..<2 { try await ann.remove(ben, from: game) }
      try await ann.edit(game) { $0.startsAt = later(.days(3)) }
      try await cleo.say("Hello", on: game)
      for _ in 0..<2 { try await ann.cancel(game) }
      #expect(try await ann.inbox() == [.commented])
      #expect(try await ben.inbox() == [.changed, .removed])
      #expect(try await cleo.inbox() == [.changed, .changed, .cancelled])
      #expect(try await dan.inbox() == [.changed, .promoted, .changed, .commented, .cancelled])
    }
  }

  @Test func aQuorumIsToldToEveryoneEitherWay() async throws {
    try await withMoveJoin(servers: 2) { world in
      let (ann, ben) = try await (world.person(), world.person())
      for (needed, hours) in [(Int32(2), 1), (3, 2)] {
        let game = try await ann.create { ($0.minParticipants, $0.decideAt) = (needed, later(.hours(hours))) }
        try await ben.join(game)
      }
      for _ in 0..<2 { try await world.advance(by: .hours(1)) }
      for person in [ann, ben] { #expect(try await person.inbox() == [.quorumReached, .cancelled]) }
    }
  }

  @Test func aReminderComesOnceADayAheadToThoseWithAPlace() async throws {
    try await withMoveJoin(servers: 2) { world in
      let people = try await world.people(3)
      let game = try await people[0].create(capacity: 2)
      for days in [3, 2] { try await people[0].edit(game) { $0.startsAt = later(.days(days)) } }
      for person in people.dropFirst() { try await person.join(game, waiting: true) }
      try await world.advance(by: .days(1) - .seconds(1))
      #expect(try await people[1].inbox() == [])
      for step in [.seconds(1), Duration.days(3)] {
        try await world.advance(by: step)
        #expect(try await atOnce(people) { try await $0.inbox() } == [[.reminder], [.reminder], []])
      }
    }
  }

  @Test func aGameMadeForTonightRemindsAnHourAhead() async throws {
    try await withMoveJoin { world in
      let ann = try await world.person()
      try await ann.create { $0.startsAt = later(.hours(7)) }
      try await world.advance(by: .hours(6) - .seconds(1))
      #expect(try await ann.inbox() == [])
      try await world.advance(by: .seconds(1))
      #expect(try await ann.inbox() == [.reminder])
    }
  }

  @Test func whatIsCancelledMovedOrUndatedDoesNotRemind() async throws {
    try await withMoveJoin { world in
      let ann = try await world.person()
      try await ann.cancel(ann.create())
      try await ann.edit(ann.create(), mask: ["starts_at"])
      try await ann.edit(ann.create()) { $0.startsAt = later(.days(5)) }
      try await world.advance(by: .hours(30))
      #expect(try await ann.inbox() == [])
      try await world.advance(to: World.beginning + .days(4))
      #expect(try await ann.inbox() == [.reminder])
    }
  }

  @Test func theInboxPagesAndMarksOnlyTheCallersNotices() async throws {
    try await withMoveJoin { world in
      let (ann, ben) = try await (world.person(), world.person())
      let game = try await ann.create()
      try await ben.join(game)
      for _ in 0..<3 { try await ann.say("Hello", on: game) }
      let first = try await ben.notices.listNotices(.init(pageSize: 2))
      let second = try await ben.notices.listNotices(.init(pageSize: 2, pageToken: first.nextPageToken))
      let ids = (first.notices + second.notices).map(\.noticeID)
      #expect((ids, first.unreadCount, second.nextPageToken) == ([3, 2, 1], 3, ""))
      let notice = first.notices[0]
      #expect(
        (notice.activityTitle, notice.startsAt, notice.timeZone) == ("Football", game.startsAt, game.timeZone)
      )

      _ = try await ann.notices.markNoticesRead(.init(noticeIDs: ids, upToNoticeID: .max))
      #expect(try await ben.notices.markNoticesRead(.init(upToNoticeID: 1)).unreadCount == 2)
      #expect(try await ben.notices.markNoticesRead(.init(noticeIDs: [3])).unreadCount == 1)
      #expect(try await ben.notices.listNotices(.init()).notices.map(\.read) == [true, false, true])
    }
  }
}
