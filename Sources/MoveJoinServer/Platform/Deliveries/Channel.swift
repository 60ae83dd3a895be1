import MoveJoinCore
import MoveJoinDelivery
import Postgres

/// A way to reach people, such as mail. A `DeliveryWorker` does the rest: order, leases, retries and the log.
protocol Channel: Sendable {
  associatedtype Message: Sendable

  /// What the log calls it.
  var name: String { get }
  var queue: DeliveryQueue { get }

  /// Words a delivery just before it is sent, so that it is never stale and no text is stored twice.
  /// Nil if there is no longer anything to say, or anyone to say it to.
  func compose(_ deliveryID: Int64, at now: Instant, in transaction: Transaction) async throws -> Message?

  /// Returns nil if it went. No transaction is open meanwhile.
  func send(_ message: Message) async throws -> DeliveryFailure?

  /// There is no more for now.
  func hangUp() async throws

  /// Ends the sending that is under way, as the server is stopping.
  func interrupt()
}
