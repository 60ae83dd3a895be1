import CZones
import Foundation

/// A time zone, by the rules of the system's tzdata.
///
/// Foundation's `TimeZone` is of no use for this: its rules are frozen into the Swift runtime.
package struct Zone: ClockRules, @unchecked Sendable {
  /// The rules never change once they are read, so any thread may use them. Nil stands for UTC.
  private let rules: OpaquePointer?

  package static let utc = Zone(rules: nil)

  private init(rules: OpaquePointer?) { self.rules = rules }

  /// Nil if the system has no such zone.
  package init?(named name: String) {
    // Passing the string itself would copy it to the heap.
    guard let rules = name.withCString(czone_named) else { return nil }
    self.rules = rules
  }

  /// For showing times. A zone that this system lacks reads as UTC, so that one such city cannot break a list.
  package static func orUTC(_ name: String) -> Zone { Zone(named: name) ?? .utc }

  /// How far the zone's clocks are ahead of UTC.
  package func offsetSeconds(at instant: Instant) -> Int32 {
    rules.map { czone_offset($0, instant.seconds) } ?? 0
  }

  /// The instants at which the offset changes, after `start` and up to `end`.
  package func clockChanges(after start: Instant, through end: Instant) -> [Instant] {
    guard let rules else { return [] }
    var changes: [Instant] = []
    var next = czone_next_change(rules, start.seconds)
    while next <= end.seconds {
      // The rules also list changes of the zone's abbreviation alone.
      if czone_offset(rules, next) != czone_offset(rules, next - 1) {
        changes.append(Instant(microseconds: next * 1_000_000))
      }
      next = czone_next_change(rules, next)
    }
    return changes
  }

  /// The release of the system's tzdata, such as "2026c". Later ones sort later. Nil where it does not say.
  package static let installedVersion: String? = {
    let folder = ProcessInfo.processInfo.environment["TZDIR"] ?? "/usr/share/zoneinfo"
    let source = try? String(contentsOfFile: "\(folder)/tzdata.zi", encoding: .utf8)
    return source?.prefixMatch(of: /# version (\d{4}[a-z]+)/).map { String($0.1) }
  }()
}
