import HTTPServer
import Testing

/// These also pin that a socket survives being taken from libmicrohttpd.
struct StreamTests {
  /// Says hello, and then waits to be cancelled.
  static func waiting(ended: Counter) -> Response {
    Response(status: 200) { writer in
      try? await writer.write(Array("hello".utf8))
      try? await Task.sleep(for: .seconds(600))
      ended.add()
      return StreamEnd(body: Array("bye".utf8))
    }
  }

  @Test(arguments: [("1.1", "2\r\nab\r\n1\r\nc\r\n0\r\n\r\n"), ("1.0", "abc")], [0, 40])
  func aStreamIsFramedForItsVersion(expected: (version: String, body: String), delay: Int) async throws {
    try await withServer { _ in
      try? await Task.sleep(for: .milliseconds(delay))
      return Response(status: 200, headers: ["x-kind": "stream"]) { writer in
        for piece in ["ab", ""] { try? await writer.write(Array(piece.utf8)) }
        return StreamEnd(body: Array("c".utf8))
      }
    } test: { server in
      let client = try RawClient(server)
      try await client.send("GET / HTTP/\(expected.version)\r\nHost: t\r\n\r\n")
      #expect(try await client.reply().headers["x-kind"] == "stream")
      #expect(try await client.rest() == expected.body)
    }
  }

  @Test func aHangUpCancelsTheStreamAndFreesItsSeat() async throws {
    let ended = Counter()
    try await withServer(limits: Limits().with(\.connections, 1)) { _ in
      Self.waiting(ended: ended)
    } test: { server in
      let client = try RawClient(server)
      _ = try await client.get("/")
      for line in ["5", "hello"] { #expect(try await client.line() == line) }
      client.hangUp()
      try await eventually { ended.value == 1 }
      try await eventually { (try? await RawClient(server).get("/").status) == 200 }
    }
  }

  @Test func streamsLeaveRoomForOtherRequests() async throws {
    try await withServer(limits: Limits().with(\.bytesInProgress, 100_000)) { request in
      request.path == ["watch"] ? Self.waiting(ended: Counter()) : Response(status: 204)
    } test: { server in
      let clients = try (0..<15).map { _ in try RawClient(server) }
      var statuses: [Int] = []
      for client in clients { statuses.append(try await client.get("/watch").status) }
      #expect(statuses == Array(repeating: 200, count: 9) + Array(repeating: 503, count: 6))
      #expect(try await RawClient(server).get("/").status == 204)
      for client in clients { client.hangUp() }
    }
  }

  @Test func aReaderThatStopsHoldsTheWriterBackAndIsDropped() async throws {
    let (written, ended) = (Counter(), Counter())
    try await withServer(limits: Limits().with(\.sendTime, .milliseconds(200))) { _ in
      Response(status: 200) { writer in
        while (try? await writer.write(Array(repeating: 0, count: 1024))) != nil { written.add() }
        ended.add()
        return StreamEnd()
      }
    } test: { server in
      let client = try RawClient(server)
      try await client.send("GET / HTTP/1.1\r\nHost: t\r\n\r\n")
      try await eventually { ended.value == 1 }
      #expect((1..<1024).contains(written.value))
      client.hangUp()
    }
  }

  @Test func shuttingDownEndsAStreamInGoodOrder() async throws {
    try await withServer { _ in
      Self.waiting(ended: Counter())
    } test: { server in
      let client = try RawClient(server)
      _ = try await client.get("/")
      for line in ["5", "hello"] { #expect(try await client.line() == line) }
      async let stopped: Void = server.shutDown(grace: .seconds(600))
      #expect(try await client.rest() == "3\r\nbye\r\n0\r\n\r\n")
      client.hangUp()
      await stopped
    }
  }
}
