import EventLoop

/// A connection that has yet to send its first bytes.
final class NewConnection: Connection {
  private let socket: Socket
  private let seat: Capacity.Seat
  private let worker: Worker
  private let deadline: ContinuousClock.Instant
  private var watch: Watch?

  init(_ socket: Socket, _ seat: Capacity.Seat, _ worker: Worker) {
    self.socket = socket
    self.seat = seat
    self.worker = worker
    deadline = worker.loop.now + worker.limits.headerTime
  }

  func start() {
    watch = try? worker.loop.watch(socket.descriptor, for: .readable) { _ in self.peek() }
    if watch == nil { socket.close() } else { worker.add(self) }
  }

  func enforceDeadlines(at now: ContinuousClock.Instant) {
    if now >= deadline { close() }
  }

  func drain() {
    peek()
    close()
  }

  func close() {
    if release() { socket.close() }
  }

  private func peek() {
    var start: UInt32 = 0
    switch withUnsafeMutableBytes(of: &start, { socket.receive(into: $0, peeking: true) }) {
    case .wouldBlock: break
    case .closed: close()
    case .bytes:
      if release() { HTTP1Connection(socket, seat, worker, deadline: deadline).start() }
    }
  }

  /// Returns whether the socket was still this object's.
  private func release() -> Bool {
    guard let watch else { return false }
    watch.cancel()
    self.watch = nil
    worker.remove(self)
    return true
  }
}
