import Foundation

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// A URLSession whose replies are read as they arrive. On Linux only a session's own delegate can do that:
/// there is no `bytes(for:)`, and a task's delegate is never called.
final class Connections: Sendable {
  static let shared: Connections = {
    let configuration = URLSessionConfiguration.ephemeral
    configuration.urlCache = nil
    configuration.httpCookieStorage = nil
    // Over HTTP/1.1 each stream holds a connection, and the usual six would soon leave none for calls.
    configuration.httpMaximumConnectionsPerHost = 1024
    return Connections(configuration)
  }()

  private let listener = Listener()
  private let session: URLSession

  init(_ configuration: URLSessionConfiguration) {
    session = URLSession(configuration: configuration, delegate: listener, delegateQueue: nil)
  }

  deinit { session.finishTasksAndInvalidate() }

  /// Hands over each piece of the reply's body, with the reply's head. If `receive` throws or the task is
  /// cancelled, it hangs up.
  func send(
    _ request: URLRequest, receive: (HTTPURLResponse?, Data) throws -> Void
  ) async throws -> HTTPURLResponse? {
    try Task.checkCancellation()
    let task = session.dataTask(with: request)
    let body = listener.body(of: task)
    task.resume()
    do {
      for try await piece in body { try receive(task.response as? HTTPURLResponse, piece) }
      try Task.checkCancellation()
    } catch {
      if task.state == .running { task.cancel() }
      throw error
    }
    return task.response as? HTTPURLResponse
  }
}

private final class Listener: NSObject, URLSessionDataDelegate, @unchecked Sendable {
  typealias Body = AsyncThrowingStream<Data, any Error>

  private let lock = NSLock()
  private var bodies: [Int: Body.Continuation] = [:]

  func body(of task: URLSessionTask) -> Body {
    Body { pieces in lock.withLock { bodies[task.taskIdentifier] = pieces } }
  }

  func urlSession(_ session: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
    lock.withLock { bodies[dataTask.taskIdentifier] }?.yield(data)
  }

  func urlSession(_ session: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
    lock.withLock { bodies.removeValue(forKey: task.taskIdentifier) }?
      .finish(throwing: error.map { MoveJoinError.network($0.localizedDescription) })
  }

  /// A redirect is not followed: it could take a token or a password to another host.
  func urlSession(
    _ session: URLSession, task: URLSessionTask, willPerformHTTPRedirection response: HTTPURLResponse,
    newRequest request: URLRequest, completionHandler: @escaping @Sendable (URLRequest?) -> Void
  ) {
    completionHandler(nil)
  }
}
