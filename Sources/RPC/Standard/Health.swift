import WireFormat

extension Router {
  /// Serves `grpc.health.v1.Health` for the whole server and for each service added so far.
  /// Probes carry no credentials, so the gateway does not admit these calls.
  package mutating func addHealth(isServing: @escaping @Sendable () async -> Bool) {
    let (check, watch) = (Health.check, Health.watch)
    let services = Set(routes.keys).union(["", check.service])
    @Sendable func status(of request: HealthCheckRequest) async -> HealthCheckResponse {
      guard services.contains(request.service) else { return HealthCheckResponse(status: .serviceUnknown) }
      return HealthCheckResponse(status: await isServing() ? .serving : .notServing)
    }

    add(check.service, check.name, .unary, .noSideEffects) { invocation in
      let response = await status(of: try invocation.input())
      if response.status == .serviceUnknown { throw RPCError(.notFound, "there is no such service") }
      return try invocation.reply(response)
    }
    add(watch.service, watch.name, .serverStream, .noSideEffects) { invocation in
      invocation.stream { (send: (HealthCheckResponse) async throws -> Void) in
        let request: HealthCheckRequest = try invocation.input()
        var sent: HealthCheckResponse?
        while true {
          let current = await status(of: request)
          if current != sent { try await send(current) }
          sent = current
          try await Task.sleep(for: .seconds(1))
        }
      }
    }
  }
}
