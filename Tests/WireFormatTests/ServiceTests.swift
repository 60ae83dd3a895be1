import TestSchemas
import Testing
import WireFormat

private typealias Note = TestSchemas.Message

/// Joins a generated client to a generated handler, through the binary format.
private struct Loopback: MethodRegistry, MethodCaller {
  typealias Route = @Sendable ([UInt8], _ send: ([UInt8]) throws -> Void) async throws -> Void

  var routes: [String: Route] = [:]

  mutating func add<Q, R>(
    _ method: WireFormat.Method<Q, R>, handler: @escaping @Sendable (Q, Int32) async throws -> R
  ) {
    routes[method.path] = { try $1(await handler(Q(protobuf: $0), 7).protobuf()) }
  }

  mutating func add<Q, R>(
    _ method: StreamingMethod<Q, R>,
    handler: @escaping @Sendable (Q, Int32, (R) async throws -> Void) async throws -> Void
  ) {
    routes[method.path] = { request, send in
      try await handler(Q(protobuf: request), 7) { try send($0.protobuf()) }
    }
  }

  func call<Q, R>(_ method: WireFormat.Method<Q, R>, _ request: Q) async throws -> R {
    var reply = R()
    try await routes[method.path]?(request.protobuf()) { reply = try R(protobuf: $0) }
    return reply
  }

  func stream<Q, R>(_ method: StreamingMethod<Q, R>, _ request: Q) -> AsyncThrowingStream<R, any Error> {
    AsyncThrowingStream { replies in
      Task {
        try? await routes[method.path]?(request.protobuf()) { replies.yield(try R(protobuf: $0)) }
        replies.finish()
      }
    }
  }
}

private struct Parrot: ChatHandler {
  func `import`(_ request: Note, context: Int32) -> Note { Note(default: request.default, field: context) }

  func `repeat`(_ request: Note, context: Int32, send: (Note) async throws -> Void) async throws {
    for writer in 1...request.writer { try await send(Note(writer: writer)) }
  }
}

@Suite struct ServiceTests {
  @Test func aClientReachesAHandler() async throws {
    var loopback = Loopback()
    Parrot().register(in: &loopback)
    let client = ChatClient(loopback)
    #expect(
      loopback.routes.keys.sorted() == ["/wiretest.awkward.Chat/Import", "/wiretest.awkward.Chat/Repeat"])
    #expect(try await client.import(Note(default: 3)) == Note(default: 3, field: 7))
    #expect(try await client.repeat(Note(writer: 3)).reduce([]) { $0 + [$1.writer] } == [1, 2, 3])
  }

  @Test func awkwardNamesKeepTheirFields() throws {
    let note = Note(json_: [1], self_: "me", field: 4, in: .red, value: .none_(true))
    let json = Array(#"{"json":"AQ==","self":"me","field":4,"in":"COLOUR_RED","none":true}"#.utf8)
    #expect(try note.json() == json)
    #expect(try Note(json: json) == note)
    #expect(
      [Indirect.init_, .indirect2d, .description_, .true, .rawValue_].map(\.rawValue) == [0, 16, 8, 2, 3])
  }
}
