/// Hands mail on. Its calls block, and come one at a time on a thread of their own.
package protocol MailTransport: Sendable {
  func deliver(_ message: MailMessage) throws(DeliveryFailure)
  /// There is no more for now.
  func hangUp()
  /// Ends the delivery that is under way, and any later one. It may come from any thread.
  func interrupt()
}

extension MailTransport {
  package func hangUp() {}
  package func interrupt() {}
}

/// Why a message did not go.
package struct DeliveryFailure: Error {
  /// For the log, so without mail addresses and passwords.
  package let cause: String
  /// The other side said that it will never take this message.
  package var isRefusal = false
  /// The next message may well get through.
  package var sparesOthers = false
}
