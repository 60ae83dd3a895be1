import EventLoop

/// A connection that has yet to show which version of HTTP it speaks.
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
    watch = try? worker.loop.watch(socket.descriptor, for: .readable) {
      if $0.isDisjoint(with: .broken) { self.peek() } else { self.close() }
    }
    if watch == nil { socket.close() } else { worker.add(self) }
  }

  func enforceDeadlines(at now: ContinuousClock.Instant) {
    if now >= deadline { close() }
  }

  /// The client has just connected, so its request is probably on its way.
  func drain() {
    worker.loop.schedule(after: worker.limits.noticeTime) { self.close() }
  }

  func close() {
    if release() { socket.close() }
  }

  /// HTTP/2 opens with a method that is reserved for the purpose.
  private func peek() {
    let preface = "PRI ".utf8
    var start = [UInt8](repeating: 0, count: preface.count)
    switch start.withUnsafeMutableBytes({ socket.receive(into: $0, peeking: true) }) {
    case .wouldBlock: break
    case .closed: close()
    case .bytes(let count) where !preface.starts(with: start[..<count]):
      if release() { HTTP1Connection(socket, seat, worker, deadline: deadline).start() }
    case .bytes(preface.count):
      if release() { HTTP2Connection(socket, seat, worker, deadline: deadline).start() }
    case .bytes:
      // Too few to tell. They stay unread, so watching for more would spin.
      watch?.interest = []
      worker.loop.schedule(after: .milliseconds(20)) { self.watch?.interest = .readable }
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
