/// Where a series' pattern puts one occurrence. The occurrence is there unless someone has moved it alone.
package struct Slot: Equatable, Sendable {
  package let time: WallTime
  /// The instant that `time` stood for when the slot was last set. New rules for the zone can outdate it.
  package let start: Instant

  package init(time: WallTime, start: Instant) {
    self.time = time
    self.start = start
  }

  package init(_ time: WallTime, in zone: Zone) { self.init(time: time, start: time.instant(in: zone)) }

  /// Whether `start` still shows `time` on the zone's clocks, or is what stands in for it at a clock change.
  package func isCurrent(in zone: Zone) -> Bool {
    WallTime(start, in: zone) == time || time.instant(in: zone) == start
  }

  package func shifted(by shift: Duration, in zone: Zone) -> Slot { Slot(time + shift, in: zone) }

  /// Where an occurrence that now starts at `current` goes when the pattern shifts.
  package func start(ofOccurrenceAt current: Instant, shiftedBy shift: Duration, in zone: Zone) -> Instant {
    if shift == .zero { return current }
    // The slot remembers 2:30 for an occurrence that a clock change has pushed to 3:30.
    let wallTime = current == start ? time : WallTime(current, in: zone)
    return (wallTime + shift).instant(in: zone)
  }

  /// How far the pattern shifts when this slot's occurrence goes from `old` to `new` with those that follow it.
  ///
  /// It is measured from the pattern, so that an earlier exception does not distort it. An occurrence that was
  /// postponed past `others` also stands in for the last slot that it passed, and the smaller shift is the one meant.
  package func shift(from old: Instant, to new: Instant, among others: [Slot], in zone: Zone) -> Duration {
    if new == old { return .zero }
    let target = WallTime(new, in: zone)
    let fromOwnSlot = target - time
    guard let passed = others.filter({ $0.time > time && $0.start <= old }).map(\.time).max() else {
      return fromOwnSlot
    }
    let fromPassedSlot = target - passed
    return abs(fromPassedSlot / .seconds(1)) < abs(fromOwnSlot / .seconds(1)) ? fromPassedSlot : fromOwnSlot
  }
}
