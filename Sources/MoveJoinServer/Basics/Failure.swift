import RPC

/// A refusal that the caller can act on. Its reason is part of the API.
struct Failure: Error, Equatable {
  let code: RPCError.Code
  let reason: String
  let message: String
  var field = ""
  var retryAfter: Int?

  init(_ code: RPCError.Code, _ reason: String, _ message: String, field: String = "", retryAfter: Int? = nil)
  {
    self.code = code
    self.reason = reason
    self.message = message
    self.field = field
    self.retryAfter = retryAfter
  }

  /// `fault` goes on from the field's name: "must be in the future".
  static func invalid(_ field: String, _ fault: String) -> Self {
    Failure(.invalidArgument, "INVALID_FIELD", "\(field) \(fault).", field: field)
  }
}
