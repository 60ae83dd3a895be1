/// A server's table of calls. A generated handler protocol adds its service to one with `register(in:)`.
public protocol MethodRegistry<Context> {
  /// What the server knows of a call besides its request.
  associatedtype Context

  mutating func add<Request, Response>(
    _ method: Method<Request, Response>,
    handler: @escaping @Sendable (Request, Context) async throws -> Response)

  /// The stream ends when the handler returns.
  mutating func add<Request, Response>(
    _ method: StreamingMethod<Request, Response>,
    handler:
      @escaping @Sendable (Request, Context, _ send: (Response) async throws -> Void) async throws -> Void)
}
