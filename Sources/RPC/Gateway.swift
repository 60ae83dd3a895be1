package import HTTPServer
package import WireFormat

/// A call, apart from its message and the protocol that brought it.
package struct Call: Sendable {
  /// The method's path, without a prefix. It is empty if there is no such method, and so is safe to log.
  package let path: String
  package let idempotency: Idempotency
  package let request: Request

  package init(path: String, idempotency: Idempotency, request: Request) {
    self.path = path
    self.idempotency = idempotency
    self.request = request
  }
}

/// What a product does around every call.
package protocol Gateway<Context>: Sendable {
  associatedtype Context: Sendable

  /// Makes the handler's context, or turns the call down before its message is decoded.
  func admit(_ call: Call) async throws -> Context

  /// May alter what a unary handler has returned.
  func finish<Reply: Message>(_ reply: Reply, for context: Context) -> Reply

  /// Asked after a unary handler has returned or thrown, and before a streaming one starts.
  func responseHeaders(for context: Context) -> Headers

  /// Sees every failure: what `admit` and handlers throw, a `WireError` from decoding the request, the
  /// server's `Refusal`, and the protocols' own `RPCError`s. A `CancellationError` arrives as one of those.
  func translate(_ error: any Error, in call: Call) -> RPCError
}

extension Gateway {
  package func finish<Reply: Message>(_ reply: Reply, for _: Context) -> Reply { reply }
}
