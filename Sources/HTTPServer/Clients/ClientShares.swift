import EventLoop

/// Finds the share of an IP address. A share lasts while a connection, a request or a turn holds it.
final class ClientShares: Sendable {
  private struct Entry {
    weak var share: ClientShare?
  }

  private let limits: Limits.Share
  private let replyMemory: MemoryBudget
  private let entries = Locked<[UInt128: Entry]>([:])

  init(each limits: Limits.Share, replyMemory: MemoryBudget) {
    self.limits = limits
    self.replyMemory = replyMemory
  }

  func share(of address: IPAddress) -> ClientShare {
    let key = address.client
    return entries.withLock { entries in
      if let share = entries[key]?.share { return share }
      let share = ClientShare(limits, replyMemory: replyMemory) { self.forget(key) }
      entries[key] = Entry(share: share)
      return share
    }
  }

  private func forget(_ key: UInt128) {
    // Another loop may have made a new share for the key meanwhile. That one is returned, because releasing
    // it under the lock could bring this thread back here.
    _ = entries.withLock { entries -> ClientShare? in
      let successor = entries[key]?.share
      if successor == nil { entries[key] = nil }
      return successor
    }
  }
}
