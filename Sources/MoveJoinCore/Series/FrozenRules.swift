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

  /// Works out the slots of a series that only that release has written, and the anchor that it has by `zone`.
  ///
  /// Each move "with the following" has left a run of occurrences at one distance from the pattern. The organiser
  /// gave the instant of a run's first occurrence, so the whole run keeps the wall-clock time that this stands for.
  package func adopt(_ pattern: WeeklyPattern, occurrences: [(number: Int32, start: Instant)], in zone: Zone)
    -> (anchor: WallTime, slots: [Slot])
  {
    let distances = occurrences.map { WallTime($0.start, in: self) - pattern.start(of: $0.number) }
    var corrections: [Duration: Duration] = [:]
    let slots = occurrences.indices.map { index in
      let (number, start) = occurrences[index]
      let before = index > 0 ? distances[index - 1] : nil
      let after = index + 1 < distances.count ? distances[index + 1] : .zero
      let wasMovedAlone = distances[index] != .zero && distances[index] != after && before == after
      let run = wasMovedAlone ? after : distances[index]
      let correction = corrections[run] ?? zone.offset(at: start) - offset(at: start)
      corrections[run] = correction
      let time = pattern.start(of: number) + run + correction
      return wasMovedAlone ? Slot(time, in: zone) : Slot(time: time, start: start)
    }
    return (pattern.anchor + (corrections[.zero] ?? .zero), slots)
  }

  /// The slot of an occurrence in a series that has been adopted, after that release has had a hand in it again.
  ///
  /// `stored` is nil for one that it has made. `shift` is how far it has moved the pattern meanwhile.
  package func slot(
    startingAt start: Instant, stored: Slot?, planned: WallTime, shift: Duration, in zone: Zone
  ) -> Slot {
    func standsAt(_ time: WallTime) -> Bool {
      start == time.instant(in: self) || start == time.instant(in: zone)
    }
    guard let stored else {
      return Slot(time: standsAt(planned) ? planned : WallTime(start, in: zone), start: start)
    }
    let wentAlong = shift != .zero && standsAt(stored.time + shift)
    return wentAlong ? Slot(time: stored.time + shift, start: start) : stored
  }
}
