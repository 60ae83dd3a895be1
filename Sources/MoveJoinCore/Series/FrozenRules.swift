import Foundation

/// A zone by the rules that are frozen into the Swift runtime.
///
/// The release with schema 10 goes by these and stores no slots, so they are what explains the series that it wrote.
package struct FrozenRules: ClockRules {
  private let zone: TimeZone?

  package init(zoneName: String) { zone = TimeZone(identifier: zoneName) }

  package func offsetSeconds(at instant: Instant) -> Int32 {
    Int32(zone?.secondsFromGMT(for: instant.date) ?? 0)
  }

  /// What to add to a pattern's anchor, so that it stands for the instant that the organiser gave.
  package func correction(of anchor: WallTime, for zone: Zone) -> Duration {
    let given = anchor.instant(in: self)
    return zone.offset(at: given) - offset(at: given)
  }

  /// The slot of an occurrence that was stored without one.
  ///
  /// `planned` is its time by the pattern as it is now, and `correction` is what was just added to that pattern.
  package func slot(
    startingAt start: Instant, planned: WallTime, correction: Duration, wasEdited: Bool, in zone: Zone
  ) -> Slot {
    if start == (planned - correction).instant(in: self) { return Slot(time: planned, start: start) }
    // No one has moved it, so the pattern shifted from a later occurrence on, and left this one behind.
    if !wasEdited { return Slot(time: WallTime(start, in: self) + correction, start: start) }
    return Slot(planned, in: zone)
  }
}
