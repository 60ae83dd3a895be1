package import HTTPServer
package import WireFormat

/// A failure, as the caller is to see it.
package struct RPCError: Error {
  /// The raw value is gRPC's status.
  package enum Code: Int, CaseIterable, Sendable {
    case canceled = 1
    case unknown, invalidArgument, deadlineExceeded, notFound, alreadyExists, permissionDenied
    case resourceExhausted, failedPrecondition, aborted, outOfRange, unimplemented, `internal`, unavailable
    case dataLoss, unauthenticated

    /// As Connect spells it.
    package var name: String { connectForm.name }
    package var httpStatus: Int { connectForm.status }

    private var connectForm: (name: String, status: Int) {
      switch self {
      case .canceled: ("canceled", 499)
      case .unknown: ("unknown", 500)
      case .invalidArgument: ("invalid_argument", 400)
      case .deadlineExceeded: ("deadline_exceeded", 504)
      case .notFound: ("not_found", 404)
      case .alreadyExists: ("already_exists", 409)
      case .permissionDenied: ("permission_denied", 403)
      case .resourceExhausted: ("resource_exhausted", 429)
      case .failedPrecondition: ("failed_precondition", 400)
      case .aborted: ("aborted", 409)
      case .outOfRange: ("out_of_range", 400)
      case .unimplemented: ("unimplemented", 501)
      case .internal: ("internal", 500)
      case .unavailable: ("unavailable", 503)
      case .dataLoss: ("data_loss", 500)
      case .unauthenticated: ("unauthenticated", 401)
      }
    }
  }

  package var code: Code
  package var message: String
  package var details: [any Message]
  /// In seconds.
  package var retryAfter: Int?

  package init(_ code: Code, _ message: String, details: [any Message] = [], retryAfter: Int? = nil) {
    self.code = code
    self.message = message
    self.details = details
    self.retryAfter = retryAfter
  }

  /// With the code that the protocols prescribe for it.
  package init(_ refusal: Refusal) {
    switch refusal.status {
    case 408: self.init(.deadlineExceeded, refusal.message)
    case 413, 414, 431: self.init(.resourceExhausted, refusal.message)
    case 415: self.init(.unimplemented, refusal.message)
    case 503: self.init(.unavailable, refusal.message, retryAfter: 1)
    default: self.init(.invalidArgument, refusal.message)
    }
  }
}
