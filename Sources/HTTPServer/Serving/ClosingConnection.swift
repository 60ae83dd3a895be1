import EventLoop

/// A socket that carries its last bytes: a refusal or a stream, for which it was taken from libmicrohttpd,
/// or the end of an HTTP/2 session.
final class ClosingConnection: Connection, StreamOutlet {
  private let socket: Socket
  private let seat: Capacity.Seat
  private let worker: Worker
  private var watch: Watch?
  private var exchange: Exchange?
  private var unsent: ArraySlice<UInt8> = []
  private var deadline: ContinuousClock.Instant?
  private var linger: LoopTimer?
  private var isChunked = false
  private var isFinished = false

  init?(_ socket: Socket, _ seat: Capacity.Seat, _ worker: Worker) {
    self.socket = socket
    self.seat = seat
    self.worker = worker
    watch = try? worker.loop.watch(socket.descriptor, for: .peerClosed) { self.handle($0) }
    guard watch != nil else {
      socket.close()
      return nil
    }
    worker.add(self)
  }

  func send(closingWith response: Response, isHead: Bool) {
    isFinished = true
    enqueue(response.closingMessage(date: worker.date.now(), isHead: isHead))
  }

  func open(_ response: Response, for exchange: Exchange, chunked: Bool) {
    self.exchange = exchange
    isChunked = chunked
    socket.keepSendQueueShort()
    let framing = chunked ? "transfer-encoding: chunked\r\n" : ""
    enqueue(response.closingHead(date: worker.date.now(), framing: framing))
  }

  // MARK: StreamOutlet

  var hasBacklog: Bool { !unsent.isEmpty }

  func write(_ bytes: [UInt8]) { enqueue(chunk(bytes)) }

  func finish(_ end: StreamEnd) {
    isFinished = true
    enqueue(chunk(end.body) + (isChunked ? "0\r\n\r\n" : "").utf8)
  }

  func cutOff() { close() }

  // MARK: Connection

  func enforceDeadlines(at now: ContinuousClock.Instant) {
    if let deadline, now >= deadline { close() }
  }

  func drain() { exchange?.drain() }

  func close() {
    guard let watch = watch.take() else { return }
    watch.cancel()
    linger.take()?.cancel()
    socket.close()
    unsent = []
    exchange.take()?.abandon()
    worker.remove(self)
  }

  private func chunk(_ bytes: [UInt8]) -> [UInt8] {
    guard isChunked, !bytes.isEmpty else { return bytes }
    var chunk: [UInt8] = []
    chunk.reserveCapacity(bytes.count + 20)
    chunk += String(bytes.count, radix: 16).utf8
    chunk += "\r\n".utf8
    chunk += bytes
    chunk += "\r\n".utf8
    return chunk
  }

  private func enqueue(_ bytes: [UInt8]) {
    guard watch != nil else { return }
    if hasBacklog {
      unsent += bytes
      return
    }
    unsent = bytes[...]
    deadline = worker.loop.now + worker.limits.sendTime
    flush()
  }

  private func handle(_ readiness: Readiness) {
    if !readiness.isDisjoint(with: .readable) {
      if case .closed = socket.discardInput() { close() }
    } else if readiness.isDisjoint(with: [.peerClosed, .broken]) {
      flush()
    } else {
      close()
    }
  }

  private func flush() {
    while hasBacklog {
      switch socket.send(unsent) {
      case .bytes(let count): unsent = unsent.dropFirst(count)
      case .closed: return close()
      case .wouldBlock:
        watch?.interest = [.writable, .peerClosed]
        return
      }
    }
    unsent = []
    exchange?.writer?.wake()
    watch?.interest = isFinished ? .readable : .peerClosed
    deadline = nil
    guard isFinished else { return }
    exchange = nil
    // The client has this long to read the end and hang up, while what it still sends is dropped.
    socket.stopSending()
    linger = worker.loop.schedule(after: .milliseconds(worker.isDraining ? 250 : 2000)) { self.close() }
  }
}
