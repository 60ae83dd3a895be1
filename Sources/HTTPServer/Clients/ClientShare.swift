import EventLoop

/// What one IP address holds of a server, on all loops together.
///
/// Connections, streams and requests' bytes are refused past the share. Replies are different: their size is
/// not known until they are built, so a request that may have a large one first waits for a *turn*. A client
/// has a few turns, and gets none while it leaves its share of replies unread.
final class ClientShare: Sendable {
  enum Resource { case connections, streams, requestBytes }

  /// Leave to build one reply.
  struct Turn {
    /// What was set aside for the reply in the server's budget, for the holder to give back.
    let reservedBytes: Int
  }

  private typealias Waiter = CheckedContinuation<Turn?, Never>

  private struct State {
    var connections = 0
    var streams = 0
    var requestBytes = 0
    var unreadBytes = 0
    var turns = 0
    /// By ticket, so that one who gives up leaves the line without a search.
    var waiters: [Int: Waiter] = [:]
    var firstTicket = 0
    var nextTicket = 0
    var slowedUntil: ContinuousClock.Instant?
    var nextSlowRead: ContinuousClock.Instant?
  }

  /// What a reply counts as until it is built: the largest page of a list.
  private static let expectedReplyBytes = 1 << 20

  let limits: Limits.Share
  private let replyMemory: MemoryBudget
  private let whenUnused: @Sendable () -> Void
  private let state = Locked(State())

  init(_ limits: Limits.Share, replyMemory: MemoryBudget, whenUnused: @escaping @Sendable () -> Void = {}) {
    self.limits = limits
    self.replyMemory = replyMemory
    self.whenUnused = whenUnused
  }

  deinit { whenUnused() }

  // MARK: Connections, streams and requests

  /// Takes nothing, and returns false, past the share. With `halfOnly`, that is past half of it.
  func take(_ amount: Int, of resource: Resource, halfOnly: Bool = false) -> Bool {
    func add(to held: inout Int, upTo limit: Int) -> Bool {
      guard held + amount <= (halfOnly ? limit / 2 : limit) else { return false }
      held += amount
      return true
    }
    return state.withLock { state in
      switch resource {
      case .connections: add(to: &state.connections, upTo: limits.connections)
      case .streams: add(to: &state.streams, upTo: limits.streams)
      case .requestBytes: add(to: &state.requestBytes, upTo: limits.requestBytes)
      }
    }
  }

  func giveBack(_ amount: Int, of resource: Resource) {
    state.withLock { state in
      switch resource {
      case .connections: state.connections -= amount
      case .streams: state.streams -= amount
      case .requestBytes: state.requestBytes -= amount
      }
    }
  }

  // MARK: Replies

  /// Counts a reply until it has been read. Replies that were under way may carry a client past its share,
  /// so this returns false only at twice that.
  func addUnread(_ bytes: Int) -> Bool {
    state.withLock { state in
      guard state.unreadBytes / 2 < limits.replyBytes else { return false }
      state.unreadBytes += bytes
      return true
    }
  }

  func removeUnread(_ bytes: Int) { admitWaiters { $0.unreadBytes -= bytes } }

  func turnWithoutWaiting() -> Turn? { state.withLock { $0.waiters.isEmpty ? nextTurn(&$0) : nil } }

  /// Turns are given in order of arrival. Returns nil if the task is cancelled first.
  func waitForTurn() async -> Turn? {
    let ticket = Locked<Int?>(nil)
    @Sendable func leaveLine() {
      guard let ticket = ticket.withLock({ $0 }) else { return }
      state.withLock { $0.waiters.removeValue(forKey: ticket) }?.resume(returning: nil)
    }
    return await withTaskCancellationHandler {
      await withCheckedContinuation { waiter in
        admitWaiters { state in
          state.waiters[state.nextTicket] = waiter
          ticket.withLock { $0 = state.nextTicket }
          state.nextTicket += 1
        }
        if Task.isCancelled { leaveLine() }
      }
    } onCancel: {
      leaveLine()
    }
  }

  func endTurn() { admitWaiters { $0.turns -= 1 } }

  /// How long a turn stays taken after it has handled that many bytes, which holds the client to its rate.
  func rest(afterHandling bytes: Int) -> Duration? {
    guard bytes >= 16 << 10, let rate = limits.bytesPerSecond else { return nil }
    return .seconds(1) * (bytes * limits.turns) / rate
  }

  private func nextTurn(_ state: inout State) -> Turn? {
    let committedBytes = state.unreadBytes + state.turns * Self.expectedReplyBytes
    guard state.turns < limits.turns, committedBytes < limits.replyBytes else { return nil }
    let isReserved = replyMemory.take(Self.expectedReplyBytes, leavingQuarters: 2)
    // When memory is short, each client can still have one reply at a time. So no one waits for another.
    guard isReserved || committedBytes == 0 else { return nil }
    state.turns += 1
    return Turn(reservedBytes: isReserved ? Self.expectedReplyBytes : 0)
  }

  private func admitWaiters(after change: (inout State) -> Void) {
    let admitted = state.withLock { state in
      change(&state)
      var admitted: [(waiter: Waiter, turn: Turn)] = []
      while state.firstTicket < state.nextTicket {
        if let waiter = state.waiters[state.firstTicket] {
          guard let turn = nextTurn(&state) else { break }
          state.waiters[state.firstTicket] = nil
          admitted.append((waiter, turn))
        }
        state.firstTicket += 1
      }
      return admitted
    }
    for (waiter, turn) in admitted { waiter.resume(returning: turn) }
  }

  // MARK: Floods

  /// Refusing a request takes time too, and one read of HTTP/2 can bring hundreds. So for a second after a
  /// client has overrun a limit, all its HTTP/2 connections together are read 50 times a second.
  func slowDown(at now: ContinuousClock.Instant) { state.withLock { $0.slowedUntil = now + .seconds(1) } }

  func mayBeRead(at now: ContinuousClock.Instant) -> Bool {
    state.withLock { state in
      guard let until = state.slowedUntil, now < until else { return true }
      if let next = state.nextSlowRead, now < next { return false }
      state.nextSlowRead = now + .milliseconds(20)
      return true
    }
  }
}
