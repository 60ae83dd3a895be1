import Foundation
import MoveJoinCore
import Postgres

/// What the clocks of a place show. Unlike an instant, it moves by whole days through a clock change.
struct WallTime: Equatable {
  /// The instant at which clocks in UTC show the same.
  var reading: Instant

  init(reading: Instant) { self.reading = reading }
  init(_ instant: Instant, in zone: TimeZone) { reading = instant + zone.offset(at: instant) }

  /// ISO: 1 is Monday. 1970 began on a Thursday.
  var weekday: Int32 {
    Int32((reading.microseconds.floorDivided(by: 86_400_000_000).quotient + 3).floorDivided(by: 7).remainder)
      + 1
  }

  /// A time that does not exist moves forward by the gap, and one that happens twice takes the first.
  func instant(in zone: TimeZone) -> Instant {
    let (before, after) = (zone.offset(at: reading - .days(1)), zone.offset(at: reading + .days(1)))
    return reading - ([before, after].first { zone.offset(at: reading - $0) == $0 } ?? before)
  }

  static func + (time: Self, duration: Duration) -> Self { WallTime(reading: time.reading + duration) }
  static func - (later: Self, earlier: Self) -> Duration { later.reading - earlier.reading }
}

extension TimeZone {
  struct Unknown: Error { let name: String }

  init(named name: String) throws {
    guard let zone = TimeZone(identifier: name) else { throw Unknown(name: name) }
    self = zone
  }

  fileprivate func offset(at instant: Instant) -> Duration {
    .seconds(secondsFromGMT(for: Date(timeIntervalSince1970: Double(instant.microseconds / 1_000_000))))
  }
}
