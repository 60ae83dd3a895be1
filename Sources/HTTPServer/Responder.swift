/// Answers a server's requests. Its methods run on the loop that owns the connection.
package protocol Responder: Sendable {
  /// Runs as a task of its own, which is cancelled if the client is known to have given up.
  func respond(to request: Request) async -> Response

  /// Words a refusal. `request` holds as much as had arrived, which may be nothing.
  func respond(to request: Request, refusal: Refusal) -> Response

  /// Whether to answer this HTTP/2 request as soon as its headers are in, with its body as `incoming`.
  func streamsBody(of request: Request) -> Bool

  /// Whether this GET has a small reply, and must not wait for a turn behind its IP address's other reads.
  func skipsTurn(_ request: Request) -> Bool
}

extension Responder {
  package func streamsBody(of request: Request) -> Bool { false }
  package func skipsTurn(_ request: Request) -> Bool { false }
}

/// Why the server will not pass a request on.
package struct Refusal: Error, Equatable {
  package let status: Int
  package let message: String

  package init(status: Int, message: String) {
    self.status = status
    self.message = message
  }

  static func malformed(_ message: String) -> Self { Self(status: 400, message: message) }

  static func tooLarge(limit: Int) -> Self {
    Self(status: 413, message: "the request's body is larger than \(limit) bytes")
  }

  static let tooSlow = Self(status: 408, message: "the request took too long to arrive")
  package static let overdue = Self(status: 503, message: "the server took too long; try again shortly")
  static let overloaded = Self(status: 503, message: "the server is overloaded; try again shortly")
}
