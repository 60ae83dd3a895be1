import EventLoop

/// Where a response goes.
protocol Outlet: AnyObject {
  func send(_ response: Response)
  /// Answers a request that will not reach the responder.
  func refuse(_ refusal: Refusal)
  /// Sends the status and headers of a streamed response. Returns nil if the client has gone.
  func open(_ response: Response) -> (any StreamOutlet)?
}

/// One request, from its target to the end of its response: all that both versions of HTTP do alike.
/// It is used on its worker's loop alone.
final class Exchange: @unchecked Sendable {
  /// About what a request's task and bookkeeping take.
  private static let overhead = 8 << 10

  private(set) var request: Request
  /// The first thing that was found wrong. Nothing more is stored after it.
  private(set) var refusal: Refusal?
  private(set) var isHead = false
  private(set) var writer: BodyWriter?
  private let worker: Worker
  private let seat: Capacity.Seat
  private let allowance: Allowance
  private var isGzipped = false
  private var targetBytes = 0
  private var bodyBytes = 0
  private var incoming: AsyncStream<[UInt8]>.Continuation?
  private var task: Task<Void, Never>?
  /// Set while the responder owes an answer.
  private var replyDeadline: ContinuousClock.Instant?

  init(worker: Worker, seat: Capacity.Seat, isHTTP2: Bool = false) {
    self.worker = worker
    self.seat = seat
    allowance = Allowance(from: worker.capacity, on: worker.loop)
    request = Request(peerAddress: seat.peerAddress)
    request.isHTTP2 = isHTTP2
    worker.lastRequestNumber += 1
    request.number = worker.lastRequestNumber
    request.allowance = allowance
    reserve(Self.overhead)
  }

  func refuse(_ refusal: Refusal) {
    if self.refusal == nil { self.refusal = refusal }
  }

  func setMethod(_ name: Bytes) {
    if !name.allSatisfy(\.isToken) { return refuse(.malformed("the request's method is malformed")) }
    isHead = name.equals("HEAD")
    request.method = isHead ? .get : HTTPMethod(rawValue: name.text)
  }

  func setTarget(_ target: Bytes) {
    targetBytes = target.count
    if target.count > worker.limits.headerBytes {
      refuse(Refusal(status: 414, message: "the URL is longer than \(worker.limits.headerBytes) bytes"))
    } else if !request.setTarget(target) {
      refuse(.malformed("the URL is malformed, or its path is not UTF-8"))
    }
  }

  func addHeader(_ name: Bytes, _ value: Bytes) {
    let limit = worker.limits.headerBytes
    if targetBytes + request.headers.byteCount + name.count + value.count > limit {
      refuse(Refusal(status: 431, message: "the request's headers are larger than \(limit) bytes"))
    } else if !request.headers.add(name, value) {
      refuse(.malformed("a header has a space or another illegal character in its name or value"))
    }
  }

  func endHeaders(declaredLength: String?) {
    reserve(targetBytes + request.headers.byteCount + request.path.count * MemoryLayout<String>.size)
    if let share = seat.share(for: request), !allowance.charge(to: share) { refuse(.overloaded) }
    guard let declaredLength else { return }
    if declaredLength.isEmpty || !declaredLength.utf8.allSatisfy({ (0x30...0x39).contains($0) }) {
      refuse(.malformed("Content-Length must be given once, as a number"))
    } else if Int(declaredLength) ?? .max > worker.limits.bodyBytes {
      refuse(.tooLarge(limit: worker.limits.bodyBytes))
    }
  }

  /// From here on, the body goes to the responder as it arrives.
  func streamBody() { (request.incoming, incoming) = AsyncStream<[UInt8]>.makeStream() }

  func addBody(_ bytes: Bytes) {
    bodyBytes += bytes.count
    if bodyBytes > worker.limits.bodyBytes { return refuse(.tooLarge(limit: worker.limits.bodyBytes)) }
    // A piece that waits by itself takes an allocation of its own.
    reserve(bytes.count + (incoming == nil ? 0 : 64))
    guard refusal == nil else { return }
    if let incoming { incoming.yield(Array(bytes)) } else { request.body += bytes }
  }

  func endBody() {
    incoming?.finish()
    guard refusal == nil, !request.body.isEmpty, let encoding = request.headers["content-encoding"] else {
      return
    }
    switch encoding.lowercased() {
    case "identity", "": break
    case "gzip", "x-gzip": isGzipped = true
    default: refuse(Refusal(status: 415, message: "Content-Encoding must be gzip or identity"))
    }
  }

  func response(to refusal: Refusal) -> Response {
    request.body = []
    return worker.responder.respond(to: request, refusal: refusal)
  }

  /// The responder starts later in this turn, so it never runs inside a C library's callback.
  func respond(through outlet: any Outlet) {
    worker.runningTasks += 1
    replyDeadline = worker.loop.now + worker.limits.replyTime
    nonisolated(unsafe) let outlet = outlet
    task = Task.detached(executorPreference: worker.loop) { [self] in
      allowance.useTurn()
      defer { endTask() }
      // Most requests need no preparing, and each call that can suspend has a cost.
      if allowance.hasShare && needsTurn || isGzipped || ReadinessPolls.isPoll(request) {
        guard await prepare(orAnswerThrough: outlet) else { return }
      }
      var response = await worker.responder.respond(to: request)
      allowance.noteHandled(bytes: max(bodyBytes, response.body.count))
      if response.awaitsCompression, !Task.isCancelled {
        response.useGzipped(await request.deflate(response.body))
      }
      deliver(response, through: outlet)
    }
  }

  /// Waits for a turn and inflates the body. Returns whether the request is still for the responder to answer.
  private func prepare(orAnswerThrough outlet: any Outlet) async -> Bool {
    if ReadinessPolls.isPoll(request), let withdrawal = worker.capacity.readinessPolls.notePoll() {
      deliver(withdrawal, through: outlet)
      return false
    }
    do {
      if needsTurn { try await allowance.takeTurn() }
      if isGzipped { request.body = try request.inflate(request.body) }
      return true
    } catch {
      // Anything but a refusal means that the client has gone, or has had its answer.
      if replyDeadline.take() != nil, let refusal = error as? Refusal { outlet.refuse(refusal) }
      return false
    }
  }

  private func endTask() {
    allowance.stopUsingTurn()
    if writer == nil { task = nil }
    worker.runningTasks -= 1
  }

  /// A change with a small body has a small reply. It may wait long for a lock, and takes no turn meanwhile.
  private var needsTurn: Bool {
    isGzipped || bodyBytes > Allowance.largeBytes
      || (request.method == .get && !worker.responder.skipsTurn(request))
  }

  private func deliver(_ response: consuming Response, through outlet: any Outlet) {
    guard replyDeadline.take() != nil else { return }
    if !(200...599).contains(response.status) { response.status = 500 }
    let hasRoom =
      response.stream == nil ? allowance.holdReply(bytes: response.body.count) : allowance.openStream()
    if !hasRoom {
      outlet.send(worker.responder.respond(to: request, refusal: .overloaded))
    } else if let stream = response.stream, !isHead {
      if let opened = outlet.open(response) { start(stream, into: opened) }
    } else {
      outlet.send(response)
    }
  }

  /// Answers in place of a responder that is late, without waiting for it to end.
  func enforceReplyTime(at now: ContinuousClock.Instant, through outlet: any Outlet) {
    guard let deadline = replyDeadline, now >= deadline else { return }
    replyDeadline = nil
    task?.cancel()
    outlet.send(worker.responder.respond(to: request, refusal: .overdue))
  }

  /// The client has gone.
  func abandon() {
    writer?.isAbandoned = true
    task?.cancel()
  }

  /// A stream would never finish by itself.
  func drain() {
    if writer != nil { task?.cancel() }
  }

  /// In a new task, since a task keeps the deepest stack that it ever had, and a stream may last for hours.
  private func start(_ stream: @escaping Response.Stream, into outlet: any StreamOutlet) {
    let writer = BodyWriter(outlet, allowance: allowance, loop: worker.loop)
    self.writer = writer
    worker.runningTasks += 1
    nonisolated(unsafe) let outlet = outlet
    task = Task.detached(executorPreference: worker.loop) { [self] in
      outlet.finish(await stream(writer))
      self.writer = nil
      task = nil
      worker.runningTasks -= 1
    }
    if Task.isCancelled || worker.isDraining { task?.cancel() }
  }

  private func reserve(_ bytes: Int) {
    if refusal == nil, !allowance.reserve(bytes: bytes) { refuse(.overloaded) }
  }
}
