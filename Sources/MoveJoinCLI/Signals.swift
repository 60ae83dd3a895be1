import Dispatch
import EventLoop
import Glibc

/// From now on these signals no longer end the process.
func signals(_ numbers: Int32...) -> AsyncStream<Void> {
  AsyncStream { continuation in
    let sources = Locked(
      numbers.map { number in
        signal(number, SIG_IGN)
        let source = DispatchSource.makeSignalSource(signal: number, queue: .global())
        source.setEventHandler { continuation.yield() }
        source.resume()
        return source
      })
    continuation.onTermination = { _ in sources.withLock { $0 = [] } }
  }
}
