import EventLoop

/// Lets a number of tasks through at a time, in order of arrival. Confined to its loop.
final class Gate {
  private struct Waiter {
    let continuation: UnsafeContinuation<Void, any Error>
    let timeout: LoopTimer?
  }

  private static let queueLimit = 4096

  let width: Int
  private let longestWait: Duration?
  private let loop: EventLoop
  private(set) var inside = 0
  private var waiters: ArraySlice<Waiter> = []

  var waiting: Int { waiters.count }
  var isUnused: Bool { inside == 0 }

  init(width: Int, longestWait: Duration?, on loop: EventLoop) {
    self.width = width
    self.longestWait = longestWait
    self.loop = loop
  }

  func pass<Value>(_ body: () async throws -> Value) async throws -> Value {
    let mustWait = inside >= width
    if mustWait { try await waitForTurn() } else { inside += 1 }
    defer { leave() }
    // Under overload, work that no one waits for any more would only prolong it.
    if mustWait { try Task.checkCancellation() }
    return try await body()
  }

  private func waitForTurn() async throws {
    guard waiters.count < Self.queueLimit else {
      throw DatabaseError.overloaded("too many calls are waiting")
    }
    try await withUnsafeThrowingContinuation { continuation in
      // Everyone may wait equally long, so whoever runs out of time is first in line.
      let timeout = longestWait.map { longestWait in
        loop.schedule(after: longestWait) {
          self.nextWaiter()?.resume(
            throwing: DatabaseError.overloaded("no connection came free in \(longestWait)"))
        }
      }
      waiters.append(Waiter(continuation: continuation, timeout: timeout))
    }
  }

  private func leave() {
    if let next = nextWaiter() { next.resume() } else { inside -= 1 }
  }

  private func nextWaiter() -> UnsafeContinuation<Void, any Error>? {
    guard let waiter = waiters.popFirst() else { return nil }
    waiter.timeout?.cancel()
    return waiter.continuation
  }
}
