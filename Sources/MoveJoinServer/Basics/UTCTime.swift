import Glibc
import Postgres

/// An instant's date and time in UTC, for the formats of mail and calendars.
struct UTCTime {
  let year, month, day, hour, minute, second: Int
  /// 0 is Sunday.
  let weekday: Int

  init(_ instant: Instant) {
    var (seconds, parts) = (time_t(instant.microseconds.floorDivided(by: 1_000_000).quotient), tm())
    gmtime_r(&seconds, &parts)
    (year, month, day) = (Int(parts.tm_year) + 1900, Int(parts.tm_mon) + 1, Int(parts.tm_mday))
    (hour, minute, second) = (Int(parts.tm_hour), Int(parts.tm_min), Int(parts.tm_sec))
    weekday = Int(parts.tm_wday)
  }
}
