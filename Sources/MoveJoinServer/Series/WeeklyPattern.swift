import MoveJoinCore
import MoveJoinModels
import Postgres

/// When a series' occurrences fall on the wall clock. Moving the anchor moves them all.
struct WeeklyPattern {
  /// Occurrence 0.
  var anchor: WallTime
  let intervalWeeks: Int32
  /// The days of each cycle that have an occurrence, counted from the anchor.
  let dayOffsets: [Int32]
  /// 0: without end.
  let count: Int32

  init(_ recurrence: Recurrence, from first: WallTime) throws(Failure) {
    let interval = recurrence.intervalWeeks == 0 ? 1 : recurrence.intervalWeeks
    let weekdays = Set(recurrence.weekdays.isEmpty ? [first.weekday] : recurrence.weekdays)
    guard (1...52).contains(interval) else { throw .invalid("interval_weeks", "must be 1 to 52") }
    guard (0...1000).contains(recurrence.count) else { throw .invalid("count", "must be 0 to 1000") }
    guard weekdays.isSubset(of: 1...7) else {
      throw .invalid("weekdays", "must each be 1 (Monday) to 7 (Sunday)")
    }
    guard weekdays.contains(first.weekday) else {
      throw .invalid("weekdays", "must include \(first.weekday), the weekday of starts_at in the city's zone")
    }
    anchor = first
    intervalWeeks = interval
    // Weeks begin on Monday: an earlier weekday first comes in the next week that is played.
    dayOffsets = weekdays.map { $0 - first.weekday + ($0 < first.weekday ? 7 * interval : 0) }.sorted()
    count = recurrence.count
  }

  init(row: inout Row) throws {
    anchor = WallTime(reading: Instant(microseconds: try row.next()))
    (intervalWeeks, dayOffsets, count) = try (row.next(), row.next(), row.next())
  }

  var recurrence: Recurrence {
    let weekdays = dayOffsets.map { (anchor + .days(Int($0))).weekday }
    return Recurrence(intervalWeeks: intervalWeeks, weekdays: weekdays.sorted(), count: count)
  }

  /// Nil beyond the last one.
  func start(of occurrence: Int32) -> WallTime? {
    guard count == 0 || occurrence < count else { return nil }
    let (cycle, index) = Int(occurrence).floorDivided(by: dayOffsets.count)
    return anchor + .days(cycle * 7 * Int(intervalWeeks) + Int(dayOffsets[index]))
  }
}
