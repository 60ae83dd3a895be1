import Foundation

extension Instant {
  /// The time on the clocks of `zone`, by one of Unicode's date patterns. The default locale is the one for machines.
  package func formatted(_ pattern: String, in zone: Zone = .utc, locale: String = "en_US_POSIX") -> String {
    let formatter = DateFormatter()
    formatter.locale = Locale(identifier: locale)
    formatter.calendar = Calendar(identifier: .gregorian)
    formatter.timeZone = TimeZone(secondsFromGMT: Int(zone.offsetSeconds(at: self)))
    formatter.dateFormat = pattern
    return formatter.string(from: date)
  }
}
