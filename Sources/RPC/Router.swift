package import HTTPServer
package import WireFormat

/// Serves methods over Connect, gRPC and gRPC-Web, at `/package.Service/Method` and under `/api`.
package struct Router<G: Gateway>: MethodRegistry, Responder {
  package typealias Context = G.Context

  struct Route: Sendable {
    enum Shape { case unary, serverStream, twoWayStream }

    let path: String
    let idempotency: Idempotency
    let shape: Shape
    let run: @Sendable (Invocation<G>) async -> Response

    var allowsGet: Bool { shape == .unary && idempotency == .noSideEffects }
  }

  private let gateway: G
  /// By service, then by method.
  private(set) var routes: [String: [String: Route]] = [:]

  package init(gateway: G) { self.gateway = gateway }

  package mutating func add<Input, Output>(
    _ method: Method<Input, Output>, handler: @escaping @Sendable (Input, Context) async throws -> Output
  ) {
    add(method.service, method.name, .unary, method.idempotency) { invocation in
      await invocation.reply { headers in
        let context = try await invocation.admit()
        defer { headers = invocation.gateway.responseHeaders(for: context) }
        return try await handler(invocation.input(), context)
      }
    }
  }

  package mutating func add<Input, Output>(
    _ method: StreamingMethod<Input, Output>,
    handler: @escaping @Sendable (Input, Context, _ send: (Output) async throws -> Void) async throws -> Void
  ) {
    add(method.service, method.name, .serverStream, method.idempotency) { invocation in
      var headers = Headers()
      do {
        let context = try await invocation.admit()
        headers = invocation.gateway.responseHeaders(for: context)
        let input: Input = try invocation.input()
        return invocation.stream(headers: headers) { send in try await handler(input, context, send) }
      } catch {
        return invocation.failure(error, headers: headers)
      }
    }
  }

  mutating func add(
    _ service: String, _ method: String, _ shape: Route.Shape, _ idempotency: Idempotency,
    run: @escaping @Sendable (Invocation<G>) async -> Response
  ) {
    let route = Route(path: "/\(service)/\(method)", idempotency: idempotency, shape: shape, run: run)
    routes[service, default: [:]][method] = route
  }

  /// Whether the request names one of the services, or comes from an RPC client that names another.
  package func claims(_ request: Request) -> Bool {
    guard let service = request.procedure?.service else { return false }
    if routes[service] != nil { return true }
    guard service.utf8.contains(UInt8(ascii: ".")) else { return false }
    return request.headers["connect-protocol-version"] != nil || Dialect(of: request)?.isFramed == true
  }

  package func streamsBody(of request: Request) -> Bool {
    route(for: request)?.shape == .twoWayStream && Dialect(of: request)?.kind != .grpcWebText
  }

  package func respond(to request: Request) async -> Response {
    let (route, dialect) = (route(for: request), Dialect(of: request))
    var invocation = invocation(of: route, by: request, in: dialect)
    guard let route else { return invocation.reject(404, "there is no such method") }
    guard request.method == .post || request.method == .get && route.allowsGet else {
      let allowed = route.allowsGet ? "GET, POST" : "POST"
      return invocation.reject(405, "this method takes only \(allowed)", headers: ["allow": allowed])
    }
    guard let dialect, dialect.carries(streams: route.shape != .unary) else {
      if request.method == .get {
        return invocation.reject(415, "the encoding parameter must be proto or json")
      }
      let types = Dialect.contentTypes(streams: route.shape != .unary).joined(separator: ", ")
      invocation.dialect = .fallback
      return invocation.reject(415, "Content-Type must be one of \(types)", headers: ["accept-post": types])
    }
    guard request.isHTTP2 || dialect.kind != .grpc else {
      invocation.dialect = .fallback
      return invocation.reject(505, "gRPC needs HTTP/2; over HTTP/1.1, use Connect or gRPC-Web")
    }
    do {
      guard let timeout = try dialect.timeout(of: request) else { return await route.run(invocation) }
      invocation.deadline = Deadline(after: timeout)
    } catch {
      return invocation.failure(error)
    }
    return await Deadline.enforce(invocation.deadline) { [invocation] in
      await route.run(invocation)
    } late: {
      invocation.failure(CancellationError())
    }
  }

  package func respond(to request: Request, refusal: Refusal) -> Response {
    invocation(of: route(for: request), by: request, in: Dialect(of: request)).failure(refusal)
  }

  private func route(for request: Request) -> Route? {
    request.procedure.flatMap { routes[$0.service]?[$0.method] }
  }

  private func invocation(of route: Route?, by request: Request, in dialect: Dialect?) -> Invocation<G> {
    let call = Call(path: route?.path ?? "", idempotency: route?.idempotency ?? .unknown, request: request)
    return Invocation(gateway: gateway, call: call, dialect: dialect ?? .fallback)
  }
}

extension Request {
  fileprivate var procedure: (service: String, method: String)? {
    guard path.count == 2 || path.count == 3 && path[0] == "api" else { return nil }
    return (path[path.count - 2], path[path.count - 1])
  }
}
