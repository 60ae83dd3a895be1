import Dispatch

/// A few threads for work that would hold up a loop, behind a bounded queue.
package final class WorkerPool: Sendable {
  package struct QueueFull: Error {}

  private let queue = Locked<[@Sendable () -> Void]>([])
  private let wakeUp = DispatchSemaphore(value: 0)
  private let threads: Int
  private let queueLimit: Int

  package init(name: String, threads: Int, queueLimit: Int) throws(SystemError) {
    self.threads = threads
    self.queueLimit = queueLimit
    for _ in 0..<threads {
      try startThread(named: name) { [queue, wakeUp] in
        while true {
          wakeUp.wait()
          guard let work = queue.withLock({ $0.isEmpty ? nil : $0.removeFirst() }) else { return }
          work()
        }
      }
    }
  }

  /// A thread that wakes to an empty queue ends.
  deinit { for _ in 0..<threads { wakeUp.signal() } }

  package func run<Value: Sendable>(_ body: @escaping @Sendable () -> Value) async throws -> Value {
    try await withCheckedThrowingContinuation { continuation in
      let isQueued = queue.withLock { waiting in
        guard waiting.count < queueLimit else { return false }
        waiting.append { continuation.resume(returning: body()) }
        return true
      }
      if isQueued { wakeUp.signal() } else { continuation.resume(throwing: QueueFull()) }
    }
  }
}
