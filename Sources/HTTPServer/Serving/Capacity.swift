import EventLoop
import Glibc
import Synchronization

/// Counts, for all of a server's loops, what `Limits` bounds.
final class Capacity: Sendable {
  /// A client's place among the connections, which it holds until it is released.
  final class Seat: Sendable {
    let worker: Int
    let peerAddress: String
    private let capacity: Capacity

    fileprivate init(worker: Int, peerAddress: String, capacity: Capacity) {
      self.worker = worker
      self.peerAddress = peerAddress
      self.capacity = capacity
    }

    deinit { capacity.seatsTaken.withLock { $0[worker] -= 1 } }
  }

  /// A request's share of the memory, which it holds until the last copy of the request is released.
  final class Allowance: Sendable {
    private let capacity: Capacity
    private let held = Atomic(0)

    init(from capacity: Capacity) { self.capacity = capacity }

    deinit { capacity.freeBytes.add(held.load(ordering: .relaxed), ordering: .relaxed) }

    var bodyLimit: Int { capacity.bodyLimit }

    /// Streams may never end, so they cannot take the last quarter.
    var mayStream: Bool { capacity.freeBytes.load(ordering: .relaxed) >= capacity.totalBytes / 4 }

    /// Large requests cannot take the last half, so a flood of uploads leaves room for everything else.
    func reserve(bytes: Int) -> Bool {
      let floor = held.load(ordering: .relaxed) + bytes > 32 << 10 ? capacity.totalBytes / 2 : 0
      guard capacity.freeBytes.subtract(bytes, ordering: .relaxed).newValue >= floor else {
        capacity.freeBytes.add(bytes, ordering: .relaxed)
        return false
      }
      held.add(bytes, ordering: .relaxed)
      return true
    }
  }

  let trustedProxies: TrustedProxies
  private let bodyLimit: Int
  private let totalBytes: Int
  private let seats: Int
  private let seatsTaken: Locked<[Int]>
  private let freeBytes: Atomic<Int>

  init(_ limits: Limits, trustedProxies: TrustedProxies, workers: Int) {
    self.trustedProxies = trustedProxies
    // The rest of the process needs descriptors too, to reach its database above all.
    let files = Self.raiseFileLimit()
    seats = min(limits.connections, files - min(256, files / 4))
    seatsTaken = Locked(Array(repeating: 0, count: workers))
    bodyLimit = limits.bodyBytes
    totalBytes = limits.bytesInProgress
    freeBytes = Atomic(limits.bytesInProgress)
  }

  /// A seat with the worker that has the fewest connections.
  func seat(for peerAddress: String) -> Seat? {
    let worker: Int? = seatsTaken.withLock { taken in
      guard taken.reduce(0, +) < seats, let worker = taken.indices.min(by: { taken[$0] < taken[$1] }) else {
        return nil
      }
      taken[worker] += 1
      return worker
    }
    return worker.map { Seat(worker: $0, peerAddress: peerAddress, capacity: self) }
  }

  /// The usual soft limit of 1,024 exists for `select`, which nothing here calls.
  private static func raiseFileLimit() -> Int {
    let resource = __rlimit_resource_t(RLIMIT_NOFILE.rawValue)
    var limit = rlimit()
    getrlimit(resource, &limit)
    var raised = rlimit(rlim_cur: max(limit.rlim_cur, min(limit.rlim_max, 1 << 16)), rlim_max: limit.rlim_max)
    return Int(clamping: setrlimit(resource, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur)
  }
}
