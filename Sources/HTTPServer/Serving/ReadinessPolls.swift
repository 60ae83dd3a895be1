import EventLoop

/// Lets a load balancer that polls `/readyz` learn of a shutdown before any connection does.
///
/// However gently a connection ends, a proxy may have just chosen it for a request. Go's HTTP/2 client, and so
/// Caddy, then loses that request's body and answers 502.
final class ReadinessPolls: Sendable {
  private struct State {
    var lastPoll: ContinuousClock.Instant?
    var isWithdrawn = false
  }

  private let state = Locked(State())

  static func isPoll(_ request: Request) -> Bool { request.path.count == 1 && request.path[0] == "readyz" }

  /// Returns the answer to the poll once a shutdown has begun, and otherwise leaves that to the responder.
  func notePoll() -> Response? {
    let isWithdrawn = state.withLock { state in
      state.lastPoll = .now
      return state.isWithdrawn
    }
    guard isWithdrawn else { return nil }
    let headers: Headers = ["content-type": "text/plain", "cache-control": "no-store"]
    return Response(status: 503, headers: headers, body: Array("shutting down\n".utf8))
  }

  /// Fails every poll from now on. Returns whether someone has polled within `period`, and so may again.
  func withdraw(lookingBack period: Duration) -> Bool {
    state.withLock { state in
      state.isWithdrawn = true
      return state.lastPoll.map { $0 + period > .now } ?? false
    }
  }
}
