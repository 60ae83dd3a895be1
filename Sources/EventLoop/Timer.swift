/// Work that a loop will do later, unless it is cancelled first.
package final class LoopTimer {
  fileprivate let deadline: ContinuousClock.Instant
  fileprivate let work: () -> Void
  /// Its place in the heap, until it fires or is cancelled.
  fileprivate var index: Int?
  private unowned let loop: EventLoop

  fileprivate init(deadline: ContinuousClock.Instant, loop: EventLoop, work: @escaping () -> Void) {
    self.deadline = deadline
    self.loop = loop
    self.work = work
  }

  package func cancel() {
    if let index { loop.timers.remove(at: index) }
  }
}

extension EventLoop {
  @discardableResult
  package func schedule(after delay: Duration, _ work: @escaping () -> Void) -> LoopTimer {
    assert(isCurrent)
    let timer = LoopTimer(deadline: .now + delay, loop: self, work: work)
    timers.insert(timer)
    return timer
  }
}

/// A binary heap, soonest first. A cancelled timer leaves at once, so deadlines that are met hold no memory.
struct TimerHeap {
  private var timers: [LoopTimer] = []

  var nextDeadline: ContinuousClock.Instant? { timers.first?.deadline }

  mutating func popDue(at now: ContinuousClock.Instant) -> (() -> Void)? {
    guard let first = timers.first, first.deadline <= now else { return nil }
    remove(at: 0)
    return first.work
  }

  fileprivate mutating func insert(_ timer: LoopTimer) {
    timer.index = timers.count
    timers.append(timer)
    settle(timers.count - 1)
  }

  fileprivate mutating func remove(at index: Int) {
    exchange(index, timers.count - 1)
    timers.removeLast().index = nil
    if index < timers.count { settle(index) }
  }

  private mutating func settle(_ start: Int) {
    var index = start
    while index > 0, timers[index].deadline < timers[(index - 1) / 2].deadline {
      exchange(index, (index - 1) / 2)
      index = (index - 1) / 2
    }
    while true {
      var soonest = index
      for child in 2 * index + 1...2 * index + 2
      where child < timers.count && timers[child].deadline < timers[soonest].deadline {
        soonest = child
      }
      if soonest == index { return }
      exchange(index, soonest)
      index = soonest
    }
  }

  private mutating func exchange(_ first: Int, _ second: Int) {
    timers.swapAt(first, second)
    timers[first].index = first
    timers[second].index = second
  }
}
