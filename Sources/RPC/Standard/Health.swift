import EventLoop
import HTTPServer
import WireFormat

extension Router {
  /// Serves `grpc.health.v1.Health` for the whole server and for each service added so far.
  /// Probes carry no credentials, so the gateway does not admit these calls.
  package mutating func addHealth(isServing: @escaping @Sendable () async -> Bool) {
    let services = Set(routes.keys).union(["", Health.check.service])
    let probe = HealthProbe(isServing: isServing)

    add(Health.check.service, Health.check.name, .unary, .noSideEffects) { invocation in
      let request: HealthCheckRequest = try invocation.input()
      guard services.contains(request.service) else { throw RPCError(.notFound, "there is no such service") }
      return try await invocation.reply(probe.check())
    }
    add(Health.watch.service, Health.watch.name, .serverStream, .noSideEffects) { invocation in
      let request: HealthCheckRequest = try invocation.input()
      let isKnown = services.contains(request.service)
      let first = isKnown ? await probe.check() : HealthCheckResponse(status: .serviceUnknown)
      return invocation.stream { (send: (HealthCheckResponse) async throws -> Void) in
        var sent = first
        try await send(first)
        while true {
          try await Task.sleep(for: HealthProbe.interval)
          guard isKnown, let current = await probe.recentStatus(), current != sent else { continue }
          try await send(current)
          sent = current
        }
      }
    }
  }
}

/// Asks whether the server is serving. All watchers share one question a second, however many they are.
private final class HealthProbe: Sendable {
  static let interval = Duration.seconds(1)

  private let isServing: @Sendable () async -> Bool
  private let lastAsked = Locked(ContinuousClock.now)
  private let lastStatus = Locked<HealthCheckResponse?>(nil)

  init(isServing: @escaping @Sendable () async -> Bool) { self.isServing = isServing }

  func check() async -> HealthCheckResponse {
    let status = HealthCheckResponse(status: await isServing() ? .serving : .notServing)
    // A check that was cancelled says nothing about the server.
    if !Task.isCancelled { lastStatus.withLock { $0 = status } }
    return status
  }

  func recentStatus() async -> HealthCheckResponse? {
    let isDue = lastAsked.withLock { asked in
      guard asked + Self.interval <= .now else { return false }
      asked = .now
      return true
    }
    return isDue ? await check() : lastStatus.withLock { $0 }
  }
}
