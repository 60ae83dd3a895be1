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

  @Test func aShiftIsMeasuredFromTheSlot() {
    let slots = ["07", "14", "21"].map { Slot(wall("05-\($0)T19:00"), in: berlin) }
    func shift(from old: String, to new: String) -> Duration {
      slots[0].shift(
        from: wall(old).instant(in: berlin), to: wall(new).instant(in: berlin), among: slots, in: berlin)
    }
    #expect(shift(from: "05-07T19:00", to: "05-14T19:00") == .days(7))
    #expect(shift(from: "05-11T19:00", to: "05-07T20:00") == .hours(1))
    #expect(shift(from: "05-15T19:00", to: "05-14T20:00") == .hours(1))
    #expect(shift(from: "05-08T19:00", to: "05-08T19:00") == .zero)
  }
}
