import MoveJoinCore
import MoveJoinModels
import Testing

struct PatternTests {
  private let berlin = Zone(named: "Europe/Berlin")!

  private func wall(_ text: String) -> WallTime { WallTime(reading: instant("2024-\(text):00Z")) }

  @Test func aTimeInAGapMovesForwardAndOneThatHappensTwiceTakesTheFirst() {
    #expect(wall("03-31T02:30").instant(in: berlin) == instant("2024-03-31T03:30:00+02:00"))
    #expect(wall("10-27T02:30").instant(in: berlin) == instant("2024-10-27T02:30:00+02:00"))
    let second = Slot(time: wall("10-27T02:30"), start: instant("2024-10-27T02:30:00+01:00"))
    #expect(second.isCurrent(in: berlin) && Slot(wall("03-31T02:30"), in: berlin).isCurrent(in: berlin))
    #expect(
      !Slot(time: wall("05-07T19:00"), start: instant("2024-05-07T18:00:00+02:00")).isCurrent(in: berlin))
  }

  @Test func weeksBeginOnMonday() throws {
    let pattern = try WeeklyPattern(
      Recurrence(intervalWeeks: 2, weekdays: [1, 3, 7], count: 4), from: wall("05-01T19:00"))
    #expect((0..<4).map(pattern.start) == ["01", "05", "13", "15"].map { wall("05-\($0)T19:00") })
    #expect(!pattern.includes(4))
  }

  @Test func aMoveIsMeasuredFromItsOwnSlotOrOneThatItHasPassed() {
    let slots = ["07", "14", "21"].map { Slot(wall("05-\($0)T19:00"), in: berlin) }
    func origin(of index: Int, from old: String, to new: String) -> Int? {
      let slot = slots[index].origin(
        ofMoveFrom: wall(old).instant(in: berlin), to: wall(new).instant(in: berlin), among: slots)
      return slots.firstIndex(of: slot)
    }
    #expect(origin(of: 0, from: "05-07T19:00", to: "05-14T19:00") == 0)
    #expect(origin(of: 0, from: "05-11T19:00", to: "05-07T20:00") == 0)
    #expect(origin(of: 0, from: "05-15T19:00", to: "05-07T20:00") == 0)
    #expect(origin(of: 0, from: "05-15T19:00", to: "05-14T20:00") == 1)
    #expect(origin(of: 2, from: "05-13T19:00", to: "05-14T20:00") == 1)
  }

  @Test func aReleasedSeriesIsReadAsRunsAndExceptions() throws {
    // It was moved from Tuesdays to Thursdays from its sixth game on, and its third game was moved alone.
    let pattern = try WeeklyPattern(Recurrence(), from: wall("05-09T19:00"))
    let days = ["05-07", "05-14", "05-22", "05-28", "06-04", "06-13", "06-20"]
    let occurrences = zip(Int32(0)..., days).map { ($0, wall("\($1)T19:00").instant(in: berlin)) }
    let adopted = FrozenRules(zoneName: "Europe/Berlin").adopt(pattern, occurrences: occurrences, in: berlin)
    #expect(adopted.anchor == pattern.anchor)
    #expect(adopted.slots == days.map { Slot(wall("\($0 == "05-22" ? "05-21" : $0)T19:00"), in: berlin) })
  }
}
