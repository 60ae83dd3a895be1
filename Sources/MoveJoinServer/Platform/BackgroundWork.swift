/// Something that a server does again and again without being asked.
protocol BackgroundWork: Sendable {
  /// What the log calls a round that fails.
  var failureEvent: String { get }
  /// Between rounds.
  var pause: Duration { get }

  /// One round.
  func runDue() async throws

  /// Cuts short whatever cancelling the task does not. It may come from any thread.
  func interrupt()
}

extension BackgroundWork {
  var pause: Duration { .milliseconds(500) }

  func interrupt() {}

  func runUntilCancelled(log: Log) async {
    await withTaskCancellationHandler {
      while !Task.isCancelled {
        do {
          try await runDue()
        } catch {
          if !Task.isCancelled { log.warning(failureEvent, ["cause": "\(error)"]) }
        }
        try? await Task.sleep(for: pause)
      }
    } onCancel: {
      interrupt()
    }
  }
}
