import CLinux
import Glibc

/// What a socket is ready for, or is awaited for. Level-triggered.
package struct Readiness: OptionSet, Sendable {
  package let rawValue: UInt32
  package init(rawValue: UInt32) { self.rawValue = rawValue }

  package static let readable = Readiness(rawValue: EPOLLIN.rawValue)
  package static let writable = Readiness(rawValue: EPOLLOUT.rawValue)
  /// The peer has closed its sending half.
  package static let peerClosed = Readiness(rawValue: EPOLLRDHUP.rawValue)
  /// Either bit is reported whether or not it was asked for.
  package static let broken = Readiness(rawValue: EPOLLERR.rawValue | EPOLLHUP.rawValue)
}

/// A loop's interest in one descriptor. It lasts until `cancel`, which must come before `close`.
package final class Watch {
  package typealias Handler = (Readiness) -> Void

  fileprivate let number: UInt64
  fileprivate let descriptor: Int32
  fileprivate let handler: Handler
  private var isCancelled = false
  private unowned let poller: Poller

  package var interest: Readiness {
    didSet { if interest != oldValue, !isCancelled { poller.control(EPOLL_CTL_MOD, self) } }
  }

  fileprivate init(
    number: UInt64, _ descriptor: Int32, _ interest: Readiness, _ poller: Poller, _ handler: @escaping Handler
  ) {
    self.number = number
    self.descriptor = descriptor
    self.interest = interest
    self.poller = poller
    self.handler = handler
  }

  /// The handler is not called again, even for an event of this turn.
  package func cancel() {
    guard !isCancelled else { return }
    isCancelled = true
    poller.remove(self)
  }
}

extension EventLoop {
  package func watch(
    _ descriptor: Int32, for interest: Readiness, _ handler: @escaping Watch.Handler
  ) throws(SystemError) -> Watch {
    assert(isCurrent)
    return try poller.watch(descriptor, for: interest, handler)
  }
}

/// The epoll instance of one loop.
final class Poller {
  private let epoll: Int32
  private let events = UnsafeMutableBufferPointer<epoll_event>.allocate(capacity: 256)
  /// Events name a watch by a number that is never reused, so a stale one finds nothing.
  private var watches: [UInt64: Watch] = [:]
  private var lastNumber: UInt64 = 0

  init() throws(SystemError) {
    epoll = try SystemError.check(epoll_create1(Int32(EPOLL_CLOEXEC)), "create an epoll instance")
  }

  deinit {
    close(epoll)
    events.deallocate()
  }

  func watch(
    _ descriptor: Int32, for interest: Readiness, _ handler: @escaping Watch.Handler
  ) throws(SystemError) -> Watch {
    lastNumber += 1
    let watch = Watch(number: lastNumber, descriptor, interest, self, handler)
    try SystemError.check(control(EPOLL_CTL_ADD, watch), "watch a socket")
    watches[watch.number] = watch
    return watch
  }

  fileprivate func remove(_ watch: Watch) {
    control(EPOLL_CTL_DEL, watch)
    watches[watch.number] = nil
  }

  @discardableResult
  fileprivate func control(_ operation: Int32, _ watch: Watch) -> Int32 {
    var event = epoll_event(events: watch.interest.rawValue, data: epoll_data_t(u64: watch.number))
    return epoll_ctl(epoll, operation, watch.descriptor, &event)
  }

  /// Returns how many events `dispatch` has to deliver.
  func wait(atMost limit: Duration?) -> Int {
    let milliseconds = limit.map {
      Int32((min(max($0, .zero), .seconds(3600)) / .milliseconds(1)).rounded(.up))
    }
    // Newer versions of glibc declare that this pointer cannot be null.
    guard let first = events.baseAddress else { return 0 }
    return max(0, Int(epoll_wait(epoll, first, Int32(events.count), milliseconds ?? -1)))
  }

  func dispatch(_ count: Int) {
    for event in events.prefix(count) { watches[event.data.u64]?.handler(Readiness(rawValue: event.events)) }
  }
}
