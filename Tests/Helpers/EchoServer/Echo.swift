import EventLoop
import HTTPServer
import RPC
import WireFormat

/// What has happened to the notes with each text, for tests to read at `/events/TEXT`.
let events = Locked<[String: (started: Int, sent: Int, cancelled: Int)]>([:])

struct EchoGateway: Gateway {
  func admit(_ call: Call) async throws -> String {
    let caller = call.request.headers["x-caller"] ?? "guest"
    if caller == "banned" { throw RPCError(.permissionDenied, "banned", retryAfter: 7) }
    return caller
  }

  func responseHeaders(for caller: String) -> Headers { ["x-caller": caller] }

  func translate(_ error: any Error, in call: Call) -> RPCError {
    switch error {
    case let error as RPCError: error
    case let refusal as Refusal: RPCError(refusal)
    case let error as WireError: RPCError(.invalidArgument, error.description)
    default: RPCError(.internal, "unexpected in \(call.path)")
    }
  }
}

struct Echo: EchoServiceHandler {
  func say(_ note: Note, context: String) async throws -> Note {
    try await recording(note) { try await obey(note) }
    var reply = note
    if note.seconds != 0 { reply.time = Timestamp(seconds: note.seconds) }
    return reply
  }

  func write(_ note: Note, context: String) async throws -> Note { try await say(note, context: context) }

  func `repeat`(_ note: Note, context: String, send: (Note) async throws -> Void) async throws {
    try await recording(note) {
      for number in 0..<note.copies {
        try await send(Note(text: note.text, copies: number + 1))
        record(note) { $0.sent += 1 }
      }
      try await obey(note)
    }
  }

  private func obey(_ note: Note) async throws {
    let wait = Duration.milliseconds(note.waitMs)
    if note.stubborn { try await Task { try await Task.sleep(for: wait) }.value }
    if wait > .zero, !note.stubborn { try await Task.sleep(for: wait) }
    if let code = RPCError.Code(rawValue: Int(note.failWith)) {
      throw RPCError(code, note.text, details: [note])
    }
  }

  private func recording(_ note: Note, _ work: () async throws -> Void) async throws {
    record(note) { $0.started += 1 }
    defer { if Task.isCancelled { record(note) { $0.cancelled += 1 } } }
    try await work()
  }

  private func record(_ note: Note, _ change: (inout (started: Int, sent: Int, cancelled: Int)) -> Void) {
    events.withLock { change(&$0[String(note.text.prefix(40)), default: (0, 0, 0)]) }
  }
}
