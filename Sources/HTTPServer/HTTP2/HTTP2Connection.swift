import CNghttp2
import EventLoop

/// Carries bytes between a socket and its HTTP/2 session, and keeps the session's streams.
final class HTTP2Connection: Connection {
  private enum Phase { case open, noticeGiven, goingAway }

  private static let resetPeriod = Duration.seconds(20)
  /// A client with several threads may answer a ping just before it writes a request that it had begun.
  private static let waitAfterPing = Duration.milliseconds(100)
  /// How long a connection is left unread when its client is being slowed down.
  private static let readPause = Duration.milliseconds(100)

  let worker: Worker
  /// Nil once the connection is over.
  private(set) var session: HTTP2Session?
  private(set) var streams: [Int32: HTTP2Stream] = [:]
  private let socket: Socket
  private let seat: Capacity.Seat
  private var watch: Watch?
  private var unsent: ArraySlice<UInt8> = []
  private var isFlushDue = false
  private var isGreeted = false
  private var phase = Phase.open
  private var isReadingPaused = false
  /// Counts while there are no streams.
  private var idleDeadline: ContinuousClock.Instant
  private var sendDeadline: ContinuousClock.Instant?
  private var resets: (count: Int, since: ContinuousClock.Instant)

  init(_ socket: Socket, _ seat: Capacity.Seat, _ worker: Worker, deadline: ContinuousClock.Instant) {
    self.socket = socket
    self.seat = seat
    self.worker = worker
    idleDeadline = deadline
    resets = (0, worker.loop.now)
  }

  func start() {
    guard let session = HTTP2Session(for: self, limits: worker.limits),
      let watch = try? worker.loop.watch(socket.descriptor, for: .readable, { self.handle($0) })
    else { return socket.close() }
    self.session = session
    self.watch = watch
    socket.keepSendQueueShort()
    worker.add(self)
    read()
    if worker.isDraining { drain() }
  }

  /// One write carries all that this turn's tasks have to send.
  func flushSoon() {
    guard !isFlushDue else { return }
    isFlushDue = true
    worker.loop.atEndOfTurn {
      self.isFlushDue = false
      self.flush()
    }
  }

  // MARK: What the session reports

  func greeted() {
    if !isGreeted { idleDeadline = worker.loop.now + worker.limits.idleTime }
    isGreeted = true
  }

  func open(stream id: Int32) { streams[id] = HTTP2Stream(id, on: self, seat: seat) }

  func closed(stream id: Int32) {
    streams.removeValue(forKey: id)?.closed()
    idleDeadline = worker.loop.now + worker.limits.idleTime
  }

  /// A reset frees its stream's place at once, so the limit on streams does not bound the work that is begun.
  func countReset() {
    if worker.loop.now - resets.since > Self.resetPeriod { resets = (0, worker.loop.now) }
    resets.count += 1
    guard resets.count > worker.limits.resetsPerConnection else { return }
    goAway(NGHTTP2_ENHANCE_YOUR_CALM)
    seat.share?.slowDown(at: worker.loop.now)
  }

  func pingAnswered() {
    if phase == .noticeGiven { goAway(after: Self.waitAfterPing) }
  }

  // MARK: Connection

  func enforceDeadlines(at now: ContinuousClock.Instant) {
    if let sendDeadline, now >= sendDeadline { return close() }
    if streams.isEmpty, now >= idleDeadline {
      return isGreeted && phase != .goingAway ? goAway(NGHTTP2_NO_ERROR) : close()
    }
    for stream in streams.values { stream.enforceDeadline(at: now) }
  }

  /// A final GOAWAY refuses the requests that are on their way, and a proxy cannot repeat those that had a body.
  /// So it follows a notice and a round trip.
  func drain() {
    for stream in streams.values { stream.drain() }
    guard phase == .open else { return }
    phase = .noticeGiven
    session?.giveShutdownNotice()
    flushSoon()
    goAway(after: worker.limits.noticeTime)
  }

  func close() {
    if release() { socket.close() }
  }

  /// Not a hang-up: behind a proxy, the other streams are other people's.
  private func goAway(_ code: nghttp2_error_code) {
    guard phase != .goingAway else { return }
    phase = .goingAway
    session?.goAway(code)
    flushSoon()
  }

  private func goAway(after delay: Duration) {
    worker.loop.schedule(after: delay) { [weak self] in self?.goAway(NGHTTP2_NO_ERROR) }
  }

  private func handle(_ readiness: Readiness) {
    if readiness.contains(.readable) { return read() }
    if readiness == .writable { flush() } else { close() }
  }

  private func read() {
    guard let session else { return }
    if seat.share?.mayBeRead(at: worker.loop.now) == false { return pauseReading() }
    let isAlive = worker.readBuffer.withUnsafeMutableBytes { buffer in
      switch socket.receive(into: buffer) {
      case .bytes(let count): session.receive(Bytes(buffer.baseAddress, count: count))
      case .wouldBlock: true
      case .closed: false
      }
    }
    if isAlive { flushSoon() } else { close() }
  }

  private func pauseReading() {
    isReadingPaused = true
    watch?.interest = .peerClosed
    worker.loop.schedule(after: Self.readPause) { [weak self] in
      self?.isReadingPaused = false
      self?.flush()
    }
  }

  private func flush() {
    guard let session else { return }
    while true {
      if unsent.isEmpty {
        var batch: [UInt8] = []
        while batch.count < 32 << 10 {
          guard let output = session.nextOutput() else { return close() }
          if output.isEmpty { break }
          if batch.isEmpty { batch.reserveCapacity(960) }
          batch += output
        }
        unsent = batch[...]
        sendDeadline = nil
        if batch.isEmpty { break }
      }
      switch socket.send(unsent) {
      case .bytes(let count): unsent = unsent.dropFirst(count)
      case .closed: return close()
      case .wouldBlock:
        // A client that does not read is not read from, so it cannot pile up replies.
        watch?.interest = [.writable, .peerClosed]
        sendDeadline = sendDeadline ?? worker.loop.now + worker.limits.sendTime
        return
      }
    }
    watch?.interest = isReadingPaused ? .peerClosed : .readable
    if session.isOver, release() { ClosingConnection(socket, seat, worker)?.finish(StreamEnd()) }
  }

  /// Returns whether the socket was still this object's.
  private func release() -> Bool {
    guard let watch = watch.take() else { return false }
    watch.cancel()
    for stream in streams.values { stream.closed() }
    session = nil
    streams = [:]
    unsent = []
    worker.remove(self)
    return true
  }
}
