import CNghttp2
import EventLoop

/// One request and its response on an HTTP/2 connection. nghttp2 has checked the request's framing.
final class HTTP2Stream: Outlet, StreamOutlet {
  enum Filling {
    case nothingYet
    case more(Int)
    case last(Int, hasTrailers: Bool)
  }

  private enum State { case readingHeaders, readingBody, answering, closed }

  private let id: Int32
  private let connection: HTTP2Connection
  private let exchange: Exchange
  private var state = State.readingHeaders
  private var deadline: ContinuousClock.Instant?
  private var hasAuthority = false
  private var unsent: ArraySlice<UInt8> = []
  /// Set once the whole body is in `unsent`.
  private var trailers: Headers?

  private var worker: Worker { connection.worker }

  init(_ id: Int32, on connection: HTTP2Connection, seat: Capacity.Seat) {
    self.id = id
    self.connection = connection
    exchange = Exchange(worker: connection.worker, seat: seat, isHTTP2: true)
    deadline = worker.loop.now + worker.limits.headerTime
  }

  // MARK: What the session reports

  func receive(header name: Bytes, _ value: Bytes) {
    if name.equals(":method") {
      exchange.setMethod(value)
    } else if name.equals(":path") {
      exchange.setTarget(value)
    } else if name.equals(":authority") || name.equals("host") {
      if !hasAuthority { exchange.addHeader(Bytes(literal: "host"), value) }
      hasAuthority = true
    } else if name.first != UInt8(ascii: ":") {
      exchange.addHeader(name, value)
    }
  }

  func endHeaders(hasBody: Bool) {
    state = .readingBody
    deadline = worker.loop.now + worker.limits.bodyTime
    exchange.endHeaders(declaredLength: hasBody ? exchange.request.headers["content-length"] : nil)
    if let refusal = exchange.refusal { return answer(refusal) }
    guard hasBody else { return }
    if exchange.request.headers["expect"]?.lowercased() == "100-continue" {
      connection.session?.sendContinue(on: id)
    }
    guard worker.responder.streamsBody(of: exchange.request) else { return }
    exchange.streamBody()
    answer(nil)
  }

  func receive(body: Bytes) {
    guard exchange.refusal == nil else { return }
    exchange.addBody(body)
    guard let refusal = exchange.refusal else { return }
    if state == .readingBody { answer(refusal) } else { reset(NGHTTP2_ENHANCE_YOUR_CALM) }
  }

  func endRequest() {
    exchange.endBody()
    if state == .readingBody { answer(exchange.refusal) }
  }

  func fill(_ frame: UnsafeMutableRawBufferPointer) -> Filling {
    let piece = unsent.prefix(frame.count)
    piece.withUnsafeBytes { frame.copyMemory(from: $0) }
    unsent = unsent.dropFirst(piece.count)
    guard unsent.isEmpty else { return .more(piece.count) }
    unsent = []
    guard let trailers else {
      deadline = nil
      exchange.writer?.wake()
      return piece.isEmpty ? .nothingYet : .more(piece.count)
    }
    if !trailers.isEmpty { connection.session?.send(trailers: trailers, on: id) }
    return .last(piece.count, hasTrailers: !trailers.isEmpty)
  }

  func closed() {
    state = .closed
    deadline = nil
    unsent = []
    exchange.abandon()
  }

  // MARK: Outlet

  func send(_ response: Response) {
    guard state == .answering else { return }
    let hasBody =
      response.allowsBody && !exchange.isHead && !(response.body.isEmpty && response.trailers.isEmpty)
    let length = response.allowsBody && response.trailers.isEmpty ? response.body.count : 0
    unsent = hasBody ? response.body[...] : []
    trailers = response.trailers
    deadline = worker.loop.now + worker.limits.sendTime
    submit(response, length: length > 0 ? length : nil, hasBody: hasBody)
  }

  func refuse(_ refusal: Refusal) {
    exchange.refuse(refusal)
    send(exchange.response(to: refusal))
  }

  func open(_ response: Response) -> (any StreamOutlet)? {
    guard state == .answering else { return nil }
    submit(response, length: nil, hasBody: true)
    return self
  }

  // MARK: StreamOutlet

  var hasBacklog: Bool { !unsent.isEmpty }

  func write(_ bytes: [UInt8]) {
    guard state == .answering else { return }
    if hasBacklog { unsent += bytes } else { unsent = bytes[...] }
    deadline = deadline ?? worker.loop.now + worker.limits.sendTime
    connection.session?.resumeBody(on: id)
    connection.flushSoon()
  }

  func finish(_ end: StreamEnd) {
    trailers = end.trailers
    write(end.body)
  }

  func cutOff() { reset(NGHTTP2_ENHANCE_YOUR_CALM) }

  // MARK: For the connection

  func enforceDeadline(at now: ContinuousClock.Instant) {
    exchange.enforceReplyTime(at: now, through: self)
    guard let deadline, now >= deadline else { return }
    switch state {
    // No other frame may come between the pieces of a header block.
    case .readingHeaders: connection.close()
    case .readingBody: answer(.tooSlow)
    case .answering, .closed: reset(NGHTTP2_CANCEL)
    }
  }

  func drain() { exchange.drain() }

  private func answer(_ refusal: Refusal?) {
    state = .answering
    deadline = nil
    if let refusal { refuse(refusal) } else { exchange.respond(through: self) }
  }

  private func submit(_ response: Response, length: Int?, hasBody: Bool) {
    connection.session?.respond(on: id, response, date: worker.date.now(), length: length, hasBody: hasBody)
    connection.flushSoon()
  }

  private func reset(_ code: nghttp2_error_code) {
    connection.session?.reset(id, code)
    connection.flushSoon()
    closed()
  }
}
