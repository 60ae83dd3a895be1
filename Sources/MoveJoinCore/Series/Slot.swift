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
    let newSlot = shifted(by: shift, in: zone)
    // One that was moved alone to where the pattern now goes has arrived already.
    if current == start || current == newSlot.start { return newSlot.start }
    return (WallTime(current, in: zone) + shift).instant(in: zone)
  }

  /// The slot from which to measure, when this slot's occurrence goes from `old` to `new` with those that follow it.
  ///
  /// That is its own, so that an earlier exception does not distort the pattern. But an occurrence that was moved
  /// past some of the `others`, either way, may stand in for one of those, and then the nearest to `new` is meant.
  package func origin(ofMoveFrom old: Instant, to new: Instant, among others: [Slot]) -> Slot {
    let passed = others.filter { (min(start, old)...max(start, old)).contains($0.start) }
    func distance(_ slot: Slot) -> Duration { max(slot.start - new, new - slot.start) }
    return ([self] + passed.sorted { $0.start < $1.start }).min { distance($0) < distance($1) } ?? self
  }
}
