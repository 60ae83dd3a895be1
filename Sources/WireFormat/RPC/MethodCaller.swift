/// A client's transport. Each generated `...Client` struct makes its service's calls through one.
public protocol MethodCaller: Sendable {
  func call<Request, Response>(
    _ method: Method<Request, Response>, _ request: Request
  ) async throws -> Response

  func stream<Request, Response>(
    _ method: StreamingMethod<Request, Response>, _ request: Request
  ) -> AsyncThrowingStream<Response, any Error>
}
