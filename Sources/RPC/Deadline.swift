import EventLoop

/// When a caller stops waiting.
struct Deadline {
  private let instant: ContinuousClock.Instant

  init(after timeout: Duration) { instant = .now + timeout }

  var hasPassed: Bool { .now >= instant }

  /// At the deadline, cancels `work` and returns `late()` without waiting for it. Work that lingers still
  /// holds its request, and so still counts against the server's limits.
  static func enforce<Result: Sendable>(
    _ deadline: Deadline?, on work: @escaping @Sendable () async -> Result, late: () -> Result
  ) async -> Result {
    guard let deadline, let loop = EventLoop.current else { return await work() }
    let race = Race<Result?>()
    let task = Task(executorPreference: loop) { race.finish(with: await work()) }
    // The loop's timer, unlike a sleeping task, leaves nothing behind when it is cancelled.
    let timer = loop.schedule(after: deadline.instant - .now) {
      task.cancel()
      race.finish(with: nil)
    }
    defer { timer.cancel() }
    return await withTaskCancellationHandler(operation: { await race.winner() }, onCancel: task.cancel)
      ?? late()
  }
}

/// Keeps the first result. It is used on one loop.
private final class Race<Result: Sendable>: @unchecked Sendable {
  private var first: Result?
  private var waiter: CheckedContinuation<Result, Never>?

  func finish(with result: Result) {
    guard first == nil else { return }
    first = result
    waiter.take()?.resume(returning: result)
  }

  func winner() async -> Result {
    await withCheckedContinuation {
      if let first { $0.resume(returning: first) } else { waiter = $0 }
    }
  }
}
