import EventLoop
import MoveJoinCore
import MoveJoinDelivery
import Postgres

/// Empties one lane of the outbox. Any number of instances may.
struct Courier: Sendable {
  private static let patience = Duration.days(3)

  private let lane: Outbox.Lane
  private let outbox: Outbox
  private let transport: any MailTransport
  private let sender: String
  private let links: Links
  private let log: Log
  private let thread: WorkerPool

  init(_ lane: Outbox.Lane, of outbox: Outbox, route: MailRoute, sender: String, links: Links, log: Log)
    throws
  {
    self.lane = lane
    self.outbox = outbox
    self.sender = sender
    self.links = links
    self.log = log
    transport = route.transport()
    thread = try WorkerPool(name: "mail", threads: 1, queueLimit: 64)
  }

  func runUntilCancelled() async {
    await withTaskCancellationHandler {
      while !Task.isCancelled {
        // While the database is away, requests report it.
        try? await sendDue()
        try? await Task.sleep(for: .milliseconds(500))
      }
    } onCancel: {
      transport.interrupt()
    }
  }

  func sendDue() async throws {
    guard try await outbox.hasDue(in: lane) else { return }
    do {
      while !Task.isCancelled, let taken = try await outbox.take(from: lane) {
        // In a task of its own, so that a shutdown cannot keep a mail that went from being marked as sent.
        guard try await Task(operation: { try await send(taken) }).value else { break }
      }
    } catch {
      log.warning("outbox failed", ["cause": "\(error)"])
    }
    try await thread.run { transport.hangUp() }
  }

  /// Returns whether to go on to the next.
  private func send(_ taken: Outbox.Taken) async throws -> Bool {
    guard let letter = taken.letter, let failure = try await thread.run({ deliver(letter) }) else {
      try await outbox.finish(taken)
      return true
    }
    let details = ["mail": "\(taken.id)", "attempt": "\(taken.attempt)", "cause": failure.cause]
    if outbox.clock.now - letter.date < Self.patience {
      log.warning("mail postponed", details)
      try await outbox.postpone(taken, wasRefused: failure.isRefusal)
    } else {
      log.error("mail given up", details)
      try await outbox.finish(taken)
    }
    return failure.sparesOthers
  }

  private func deliver(_ letter: Letter) -> DeliveryFailure? {
    do {
      try transport.deliver(letter.message(from: sender, links: links))
      return nil
    } catch {
      return error
    }
  }
}
