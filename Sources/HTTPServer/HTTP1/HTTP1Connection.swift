import CMicrohttpd
import EventLoop

/// A connection that libmicrohttpd owns. Its worker keeps it alive until the library has closed it.
final class HTTP1Connection: Connection, Outlet {
  private enum State: Equatable {
    case new, idle, readingHeaders, readingBody
    case waiting(sinceTick: Int)
    case suspended
    /// The response is ready for the library to ask for.
    case answered
    case sending
    /// The library is to close its socket at the first chance.
    case ended
  }

  private let socket: Socket
  private let seat: Capacity.Seat
  private let worker: Worker
  private let daemon: HTTP1Daemon?
  private var handle: OpaquePointer?
  private var exchange: Exchange?
  private var answer: MicrohttpdResponse?
  private var deadline: ContinuousClock.Instant?
  private var understandsChunks = true
  private var state = State.new {
    didSet {
      if case .waiting = oldValue { daemon?.waitingConnections -= 1 }
      if case .waiting = state { daemon?.waitingConnections += 1 }
      if oldValue == .suspended { MHD_resume_connection(handle) }
    }
  }

  init(_ socket: Socket, _ seat: Capacity.Seat, _ worker: Worker, deadline: ContinuousClock.Instant) {
    self.socket = socket
    self.seat = seat
    self.worker = worker
    self.deadline = deadline
    daemon = worker.http1
  }

  func start() {
    if let daemon { daemon.adopt(socket, for: self) } else { socket.close() }
  }

  // MARK: What the library reports

  func opened(as handle: OpaquePointer?) {
    self.handle = handle
    worker.add(self)
  }

  func begin(target: Bytes) {
    guard state != .ended else { return }
    if state != .new { deadline = worker.loop.now + worker.limits.headerTime }
    state = .readingHeaders
    exchange = Exchange(worker: worker, seat: seat)
    exchange?.setTarget(target)
  }

  /// Called after the headers, for each piece of the body, and then until there is a response.
  /// Returns false to have the library close its socket.
  func advance(_ method: UnsafePointer<CChar>?, _ version: UnsafePointer<CChar>?, body: Bytes) -> Bool {
    if case .waiting(let since) = state {
      if let daemon, daemon.tick > since + 1 {
        MHD_suspend_connection(handle)
        state = .suspended
      }
      return true
    }
    guard let exchange, let daemon else { return false }
    switch state {
    case .answered:
      state = .sending
      daemon.runSoon()
      return queueAnswer()
    case .readingHeaders:
      let method = Bytes(cString: method)
      let version = Bytes(cString: version)
      understandsChunks = !version.equals("HTTP/1.0")
      exchange.setMethod(method)
      if exchange.readHeaders(from: handle, method: method, version: version) { daemon.runSoon() }
      enter(.readingBody, for: worker.limits.bodyTime)
    case .readingBody where !body.isEmpty:
      exchange.addBody(body)
      daemon.runSoon()
    case .readingBody:
      exchange.endBody()
      guard exchange.refusal == nil else { break }
      enter(.waiting(sinceTick: daemon.tick))
      exchange.respond(through: self)
    default: return false
    }
    guard let refusal = exchange.refusal else { return true }
    refuse(refusal)
    return false
  }

  func completed() {
    if state != .sending { exchange?.abandon() }
    exchange = nil
    answer = nil
    guard state != .ended else { return }
    enter(.idle, for: worker.limits.idleTime)
    if worker.isDraining { drain() }
  }

  func closed() {
    state = .ended
    handle = nil
    worker.remove(self)
  }

  // MARK: Outlet

  func send(_ response: Response) {
    guard isAwaitingResponse else { return }
    answer = MicrohttpdResponse(response, closing: worker.isDraining)
    // Version 1.0 wants a response only from inside its callback. Before that, it need not wait a run for one.
    if !Microhttpd.isVersion1, !queueAnswer() { return close() }
    enter(Microhttpd.isVersion1 ? .answered : .sending, for: worker.limits.sendTime)
    daemon?.runSoon()
  }

  /// The library cannot answer in the middle of a body, and what follows a refused request is not trusted.
  func refuse(_ refusal: Refusal) {
    guard let exchange else { return }
    takeSocket()?.send(closingWith: exchange.response(to: refusal), isHead: exchange.isHead)
  }

  /// The library would hold its buffer for each stream, scan them all on each resume, and miss hang-ups.
  func open(_ response: Response) -> (any StreamOutlet)? {
    guard isAwaitingResponse, let exchange else { return nil }
    let taken = takeSocket()
    taken?.open(response, for: exchange, chunked: understandsChunks)
    return taken
  }

  // MARK: Connection

  func enforceDeadlines(at now: ContinuousClock.Instant) {
    exchange?.enforceReplyTime(at: now, through: self)
    guard let deadline, now >= deadline else { return }
    if state == .readingHeaders || state == .readingBody, let exchange {
      let response = exchange.response(to: .tooSlow)
      _ = socket.send(response.closingMessage(date: worker.date.now(), isHead: exchange.isHead)[...])
    }
    close()
  }

  /// Only a response can say that the connection will close. So an idle one is left open a little longer,
  /// for a request that may be on its way.
  func drain() {
    guard state == .idle else { return }
    worker.loop.schedule(after: worker.limits.noticeTime) { [weak self] in
      if self?.state == .idle { self?.close() }
    }
  }

  func close() {
    guard state != .ended else { return }
    socket.disconnect()
    exchange?.abandon()
    end()
  }

  private func enter(_ next: State, for timeLimit: Duration? = nil) {
    state = next
    deadline = timeLimit.map { worker.loop.now + $0 }
  }

  private func queueAnswer() -> Bool {
    defer { answer = nil }
    return answer?.queue(on: handle) == true
  }

  private var isAwaitingResponse: Bool {
    if case .waiting = state { true } else { state == .suspended }
  }

  /// Returns nil, having lost the client, if the process is out of descriptors.
  private func takeSocket() -> ClosingConnection? {
    defer { end() }
    return socket.duplicate().flatMap { ClosingConnection($0, seat, worker) }
  }

  private func end() {
    enter(.ended)
    exchange = nil
    answer = nil
    daemon?.runSoon()
  }
}
