import CLinux
import Glibc

/// Runs `body` on a new thread, which ends when it returns.
package func startThread(named name: String, _ body: @escaping @Sendable () -> Void) throws(SystemError) {
  final class Start {
    let run: () -> Void
    init(_ run: @escaping () -> Void) { self.run = run }
  }
  let start = Unmanaged.passRetained(
    Start {
      clinux_name_thread(name)
      body()
    })
  var thread = pthread_t()
  let status = pthread_create(
    &thread, nil,
    { argument in
      if let argument { Unmanaged<Start>.fromOpaque(argument).takeRetainedValue().run() }
      return nil
    }, start.toOpaque())
  guard status == 0 else {
    start.release()
    throw SystemError("start a thread", code: status)
  }
  pthread_detach(thread)
}

/// Runs a call that blocks on a thread of its own, so that the caller's loop keeps turning.
package func onOwnThread<Value: Sendable>(
  named name: String, _ body: @escaping @Sendable () throws -> Value
) async throws -> Value {
  try await withCheckedThrowingContinuation { continuation in
    do {
      try startThread(named: name) { continuation.resume(with: Result(catching: body)) }
    } catch {
      continuation.resume(throwing: error)
    }
  }
}
