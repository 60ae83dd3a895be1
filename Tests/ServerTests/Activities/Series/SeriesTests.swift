import MoveJoinClient
import MoveJoinCore
import MoveJoinModels
import Testing
import WireFormat

@testable import MoveJoinServer

extension Person {
  func occurrences(of first: Activity) async throws -> [Activity] {
    try await search(.init(includeFull: true, pageSize: 100, seriesID: first.seriesID))
  }

  fileprivate func starts(from start: String, _ recurrence: Recurrence) async throws -> [Timestamp?] {
    let first = try await create(repeating: recurrence) {
      ($0.cityID, $0.startsAt) = (berlin, timestamp(start))
    }
    return try await occurrences(of: first).map(\.startsAt)
  }
}

@Suite struct SeriesTests {
  /// In 2030 Berlin's clocks go from 2:00 to 3:00 on 31 March, and from 3:00 to 2:00 on 27 October.
  @Test(arguments: [
    ["2030-03-24T19:00:00+01:00", "2030-03-31T19:00:00+02:00", "2030-04-07T19:00:00+02:00"],
    ["2030-03-24T02:30:00+01:00", "2030-03-31T03:30:00+02:00", "2030-04-07T02:30:00+02:00"],
    ["2030-10-20T19:00:00+02:00", "2030-10-27T19:00:00+01:00", "2030-11-03T19:00:00+01:00"],
    ["2030-10-20T02:30:00+02:00", "2030-10-27T02:30:00+02:00", "2030-11-03T02:30:00+01:00"],
  ])
  func occurrencesKeepTheirWallClockTime(expected: [String]) async throws {
    try await withMoveJoin { world in
      let starts = try await world.person().starts(from: expected[0], Recurrence(count: 3))
      #expect(starts == expected.map(timestamp))
    }
  }

  @Test func weekdaysAreTheCitysAndWeeksBeginOnMonday() async throws {
    try await withMoveJoin { world in
      let ann = try await world.person()
      // A Wednesday in Berlin, and still Tuesday in UTC.
      let start = "2030-05-01T00:30:00+02:00"
      let starts = try await ann.starts(
        from: start, Recurrence(intervalWeeks: 2, weekdays: [7, 1, 3, 3], count: 5))
      #expect(starts == ["01", "05", "13", "15", "19"].map { timestamp("2030-05-\($0)T00:30:00+02:00") })
      let cases: [(Recurrence, String)] = [
        (.init(weekdays: [2]), "weekdays"), (.init(weekdays: [3, 8]), "weekdays"),
        (.init(count: -1), "count"),
        (.init(intervalWeeks: .max), "interval_weeks"),
      ]
      for (recurrence, field) in cases {
        #expect(await outcome { try await ann.starts(from: start, recurrence) } == "INVALID_FIELD \(field)")
      }
      #expect(
        await outcome { try await ann.create(repeating: Recurrence()) { $0.startsAt = nil } }
          == "INVALID_FIELD starts_at")
    }
  }

  @Test func twelveWeeksStayAheadAlsoAfterDowntime() async throws {
    try await withMoveJoin(servers: 2) { world in
      let ann = try await world.person()
      let first = try await ann.create(repeating: Recurrence()) {
        $0.startsAt = timestamp("2030-05-01T19:00:00+03:00")
      }
      #expect(first.recurrence == Recurrence(intervalWeeks: 1, weekdays: [3]))
      #expect(try await ann.occurrences(of: first).count == 13)
      for (today, last) in [
        ("2030-05-08T18:59", "2030-07-24"), ("2030-05-08T19:00", "2030-07-31"),
        ("2031-05-01T12:00", "2031-07-23"),
      ] {
        try await world.advance(to: instant("\(today):00+03:00"))
        let upcoming = try await ann.occurrences(of: first)
        #expect(upcoming.count == 12)
        #expect(upcoming.last?.startsAt == timestamp("\(last)T19:00:00+03:00"))
        #expect(upcoming.last?.myPlace != nil)
      }
      #expect(try await world.database.query("SELECT FROM activities").count == 14 + 12)
    }
  }

  @Test func anEditReachesOneOrAllThatFollowAndSignUpsStay() async throws {
    try await withMoveJoin { world in
      let (ann, ben) = try await (world.person(), world.person())
      let first = try await ann.create(repeating: Recurrence()) {
        $0.startsAt = timestamp("2030-03-17T19:00:00+02:00")
      }
      let before = try await ann.occurrences(of: first)
      try await ben.join(before[3])
      try await ann.edit(before[12]) { $0.title = "Final" }
      try await ann.edit(before[1], andFollowing: true) {
        ($0.startsAt, $0.venue) = (timestamp("2030-03-25T20:00:00+02:00"), "Hall")
      }
      let after = try await ann.occurrences(of: first)
      #expect(
        after.prefix(3).map(\.startsAt)
          == ["2030-03-17T19:00:00+02:00", "2030-03-25T20:00:00+02:00", "2030-04-01T20:00:00+03:00"].map(
            timestamp))
      #expect(after.map(\.venue) == [""] + Array(repeating: "Hall", count: 12))
      #expect(
        (after[12].title, after[3].participantsCount, after[3].recurrence?.weekdays) == ("Final", 2, [1]))

      try await world.advance(to: instant("2030-03-27T00:00:00Z"))
      let made = try #require(await ann.occurrences(of: first).last)
      #expect((made.title, made.venue) == ("Football", "Hall"))
      #expect(
        (made.startsAt, made.endsAt) == (
          timestamp("2030-06-17T20:00:00+03:00"), timestamp("2030-06-17T21:30:00+03:00")
        ))
    }
  }

  @Test func aMoveAcrossTheSeriesIgnoresTheGapOfAClockChange() async throws {
    try await withMoveJoin { world in
      let ann = try await world.person()
      let first = try await ann.create(repeating: Recurrence(count: 3)) {
        ($0.cityID, $0.startsAt) = (berlin, timestamp("2030-03-24T02:30:00+01:00"))
      }
      try await ann.edit(first, andFollowing: true) { $0.startsAt = timestamp("2030-03-24T09:00:00+01:00") }
      #expect(try await ann.occurrences(of: first)[1].startsAt == timestamp("2030-03-31T09:00:00+02:00"))
    }
  }

  @Test func anEditThatOneOccurrenceRefusesChangesNone() async throws {
    try await withMoveJoin { world in
      let ann = try await world.person()
      let first = try await ann.create(repeating: Recurrence(count: 3))
      let last = try await ann.occurrences(of: first)[2]
      for person in try await world.people(2) { try await person.join(last) }
      #expect(
        await outcome { try await ann.edit(first, andFollowing: true) { $0.capacity = 2 } }
          == "CAPACITY_BELOW_COUNT")
      #expect(try await ann.occurrences(of: first).map(\.capacity) == [10, 10, 10])
    }
  }

  @Test func cancellingTheFollowingEndsIt() async throws {
    try await withMoveJoin { world in
      let (ann, ben) = try await (world.person(), world.person())
      let first = try await ann.create(repeating: Recurrence())
      let all = try await ann.occurrences(of: first)
      try await ben.join(all[5])
      try await ann.cancel(all[1])
      try await ann.cancel(all[3], andFollowing: true)
      #expect(
        try await ann.occurrences(of: first).map(\.activityID) == [all[0].activityID, all[2].activityID])
      #expect(try await ben.get(all[5]).status == .cancelled)
      #expect(try await ben.position(in: all[5]) == 0)
      try await world.advance(by: .days(60))
      #expect(try await ann.occurrences(of: first) == [])
    }
  }

  @Test func aSeriesCanBeEndedFromAGameThatWasPlayed() async throws {
    try await withMoveJoin { world in
      let ann = try await world.person()
      let first = try await ann.create(repeating: Recurrence(intervalWeeks: 20))
      try await world.advance(by: .days(3))
      #expect(try await ann.cancel(first, andFollowing: true).status == .scheduled)
      try await world.advance(by: .days(100))
      #expect(try await ann.occurrences(of: first) == [])
    }
  }

  @Test func anEditCarriesNothingThatItDoesNotName() async throws {
    try await withMoveJoin { world in
      let ann = try await world.person()
      let first = try await ann.create(repeating: Recurrence(count: 3))
      try await ann.edit(ann.occurrences(of: first)[2], andFollowing: true) { $0.startsAt = later(.days(17)) }
      try await ann.edit(first) { $0.needThree() }
      try await ann.edit(first, andFollowing: true) { $0.title = "New" }
      let all = try await ann.occurrences(of: first)
      #expect(all.map(\.minParticipants) == [3, 0, 0])
      #expect(all.map(\.recurrence?.weekdays) == [[7], [7], [1]])
      try await ann.edit(first, andFollowing: true) { $0.minParticipants = 4 }
      #expect(try await ann.occurrences(of: first).map(\.decideAt) == [1, 8, 16].map { later(.days($0)) })
    }
  }

  @Test func aDecisionCannotComeBeforeItsGameIsMade() async throws {
    try await withMoveJoin { world in
      let ann = try await world.person()
      let first = try await ann.create(repeating: Recurrence()) { $0.startsAt = later(.days(100)) }
      #expect(await outcome { try await ann.edit(first) { $0.needThree() } } == "INVALID_FIELD decide_at")
      let refusal = await outcome {
        try await ann.create(repeating: Recurrence()) {
          $0.needThree()
          $0.startsAt = later(.days(100))
        }
      }
      #expect(refusal == "INVALID_FIELD decide_at")
    }
  }

  @Test func eachOccurrenceHasItsOwnQuorum() async throws {
    try await withMoveJoin { world in
      let (ann, ben) = try await (world.person(), world.person())
      let first = try await ann.create(repeating: Recurrence(count: 3)) { $0.needThree() }
      let all = try await ann.occurrences(of: first)
      #expect(all.map(\.decideAt) == [1, 8, 15].map { later(.days($0)) })
      try await ben.join(all[1], guests: 1)
      try await world.advance(by: .days(8))
      #expect(
        try await atOnce(all) { try await ann.get($0).status } == [.cancelled, .scheduled, .awaitingQuorum])
    }
  }
}
