import EventLoop
import HTTPServer
import MoveJoinCore
import MoveJoinModels
import Postgres
import RPC
import WireFormat

/// Learns who is calling, and turns every failure into a reply: one place for all ways in.
struct Doorkeeper: Gateway {
  /// A token that has gone stale must not stand in the way of getting a new one, or of a mailed link.
  private static let openToAll: Set = [
    AccountService.signUp.path, AccountService.signIn.path, AccountService.verifyEmail.path,
    AccountService.requestPasswordReset.path, AccountService.resetPassword.path,
    NoticeService.unsubscribe.path,
  ]

  let sessions: Sessions
  let cookie: SessionCookie
  let limits: RateLimits
  let metrics: Metrics
  let log: Log

  func admit(_ call: Call) async throws -> Caller {
    try await admit(call.request, to: call.path, takingCookie: true)
  }

  func admit(_ request: Request, to method: String, takingCookie: Bool) async throws -> Caller {
    let address = try limits.admit(request)
    var caller = Caller(language: .english)
    if let credentials = request.headers["authorization"], !Self.openToAll.contains(method) {
      let parts = credentials.split(separator: " ")
      guard parts.count == 2, parts[0].lowercased() == "bearer",
        let known = try await sessions.find(String(parts[1]))
      else {
        throw Failure.noSession
      }
      caller = known
    } else if takingCookie, let jar = cookie.jar(for: request) {
      if let token = jar.token, !Self.openToAll.contains(method) {
        if let known = try await sessions.find(token) { caller = known } else { jar.expire() }
      }
      caller.cookieJar = jar
    }
    if let asked = Language(acceptedBy: request) {
      caller.language = asked
    }
    caller.address = address
    try limits.admit(caller, to: method)
    return caller
  }

  /// A browser's session moves from the reply to its cookie, and the cookie ends with it.
  func finish<Reply: Message>(_ reply: Reply, for caller: Caller) -> Reply {
    guard let jar = caller.cookieJar else { return reply }
    if reply is SignOutResponse || reply is DeleteAccountResponse { jar.expire() }
    guard var session = reply as? Session, jar.wantsCookie || caller.member != nil else { return reply }
    jar.keep(session.token)
    session.token = ""
    return session as? Reply ?? reply
  }

  func responseHeaders(for caller: Caller) -> Headers {
    var headers = caller.member == nil ? Self.guestHeaders : Self.memberHeaders
    caller.cookieJar?.addChange(to: &headers)
    return headers
  }

  private static let guestHeaders: Headers = ["vary": "Accept, Accept-Language, Authorization, Cookie"]
  private static let memberHeaders: Headers = [
    "vary": "Accept, Accept-Language, Authorization, Cookie", "cache-control": "private",
  ]

  func translate(_ error: any Error, in call: Call) -> RPCError {
    let failure = explain(error, in: call.path, for: call.request)
    return RPCError(failure.code, failure.message, details: [failure.problem], retryAfter: failure.retryAfter)
  }

  func explain(_ error: any Error, in method: String, for request: Request) -> Explanation {
    let failure = diagnose(error) { ["route": method, "request_id": request.id, "cause": "\(error)"] }
    metrics.tally.withLock { $0.failures[failure.reason, default: 0] += 1 }
    return failure
  }

  /// Internal causes go to the log, and never to the caller.
  private func diagnose(_ error: any Error, details: () -> [String: String]) -> Explanation {
    switch error {
    case let failure as Failure: return Explanation(failure)
    case let error as WireError:
      return Explanation(
        .invalidArgument, "MALFORMED_MESSAGE", "The message cannot be read: \(error).", field: error.field)
    case let refusal as Refusal:
      if refusal.status == 503 { log.warning("overloaded", details()) }
      return Explanation(refusal)
    case let error as RPCError: return Explanation(error)
    case is CancellationError: return Explanation(.canceled, "CANCELED", "The call was cancelled.")
    case is WorkerPool.QueueFull, DatabaseError.overloaded:
      log.warning("overloaded", details())
      return .overloaded
    case DatabaseError.unavailable:
      log.warning("database unavailable", details())
      return Explanation(
        .unavailable, "DATABASE_UNAVAILABLE", "The database cannot be reached. Try again shortly.",
        retryAfter: 1)
    case DatabaseError.diskFull:
      log.error("database disk full", details())
      return Explanation(
        .unavailable, "DATABASE_FULL", "The database's disk is full. The server's operator must make room.",
        retryAfter: 60)
    default:
      log.error("call failed", details())
      return Explanation(.internal, "INTERNAL", "The server failed. Its log has the cause.")
    }
  }
}

extension Explanation {
  static let overloaded = Explanation(
    .unavailable, "OVERLOADED", "The server is busy. Try again shortly.", retryAfter: 1)

  var problem: Problem { Problem(code: code.name, reason: reason, message: message, field: field) }

  fileprivate init(_ refusal: Refusal) {
    switch refusal.status {
    case 413, 414, 431: self.init(.resourceExhausted, "TOO_LARGE", refusal.message)
    case 404: self.init(.notFound, "NO_SUCH_ROUTE", refusal.message)
    case 405: self.init(.unimplemented, "WRONG_METHOD", refusal.message)
    case 415: self.init(.invalidArgument, "UNSUPPORTED_MEDIA_TYPE", refusal.message)
    case 503: self = .overloaded
    default: self.init(.invalidArgument, "MALFORMED_MESSAGE", refusal.message)
    }
  }

  /// For what a protocol finds before or around a handler.
  fileprivate init(_ error: RPCError) {
    let reasons: [RPCError.Code: String] = [
      .invalidArgument: "MALFORMED_MESSAGE", .resourceExhausted: "TOO_LARGE", .unimplemented: "NO_SUCH_ROUTE",
      .notFound: "NO_SUCH_ROUTE",
    ]
    self.init(
      error.code, reasons[error.code] ?? error.code.name.uppercased(), error.message,
      retryAfter: error.retryAfter)
  }
}
