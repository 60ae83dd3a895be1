import EventLoop
import Glibc

/// Counts, for all of a server's loops, what `Limits` bounds.
final class Capacity: Sendable {
  let limits: Limits
  let trustedProxies: TrustedProxies
  let requestMemory: MemoryBudget
  let replyMemory: MemoryBudget
  /// Gzips what would hold up a loop.
  let compressors: WorkerPool
  let readinessPolls = ReadinessPolls()
  private let seats: Int
  private let seatsTaken: Locked<[Int]>
  /// Nil if IP addresses are not held to shares.
  private let shares: ClientShares?

  init(_ limits: Limits, trustedProxies: TrustedProxies, workers: Int) throws(SystemError) {
    self.limits = limits
    self.trustedProxies = trustedProxies
    requestMemory = MemoryBudget(bytes: limits.bytesInProgress)
    replyMemory = MemoryBudget(bytes: limits.replyBytesInProgress)
    compressors = try WorkerPool(name: "gzip", threads: max(1, workers / 2), queueLimit: 64)
    // The rest of the process needs descriptors too, to reach its database above all.
    let files = Self.raiseFileLimit()
    let filesForClients = files - min(256, files / 4)
    seats = min(limits.connections, filesForClients)
    seatsTaken = Locked(Array(repeating: 0, count: workers))

    var share = limits.share
    share.connections = min(share.connections, filesForClients / 2)
    shares = limits.sharesByIPAddress ? ClientShares(each: share, replyMemory: replyMemory) : nil
  }

  /// A seat with the worker that has the fewest connections. Nil if the server or the peer has too many.
  func seat(for peerAddress: String) -> Seat? {
    let peer = IPAddress(peerAddress) ?? .unknown
    // A proxy's connections are everyone's.
    let share = trustedProxies.includes(peer) ? nil : shares?.share(of: peer)
    if share?.take(1, of: .connections) == false { return nil }
    let worker: Int? = seatsTaken.withLock { taken in
      let leastBusy = taken.indices.min { taken[$0] < taken[$1] }
      guard taken.reduce(0, +) < seats, let leastBusy else { return nil }
      taken[leastBusy] += 1
      return leastBusy
    }
    guard let worker else {
      share?.giveBack(1, of: .connections)
      return nil
    }
    return Seat(worker: worker, peerAddress: peerAddress, share: share, capacity: self)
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

extension Capacity {
  /// A client's place among the connections, which it holds until it is released.
  /// After it is handed to its worker, it is used on that worker's loop alone.
  final class Seat: @unchecked Sendable {
    let worker: Int
    let peerAddress: String
    /// The share of the IP address at the other end. Nil for a trusted proxy, and where shares are off.
    let share: ClientShare?
    private let capacity: Capacity
    private lazy var ownShare = ClientShare(.unlimited, replyMemory: capacity.replyMemory)

    fileprivate init(worker: Int, peerAddress: String, share: ClientShare?, capacity: Capacity) {
      self.worker = worker
      self.peerAddress = peerAddress
      self.share = share
      self.capacity = capacity
    }

    deinit {
      capacity.seatsTaken.withLock { $0[worker] -= 1 }
      share?.giveBack(1, of: .connections)
    }

    /// The share that a request on this connection counts against, once its headers are in.
    func share(for request: Request) -> ClientShare? {
      if let share { return share }
      if let shares = capacity.shares { return shares.share(of: request.clientAddress) }
      // Without shares, the many streams of one connection still take turns when memory is short.
      return request.isHTTP2 ? ownShare : nil
    }
  }
}
