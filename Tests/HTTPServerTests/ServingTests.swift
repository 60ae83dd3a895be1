import EventLoop
import Glibc
import HTTPServer
import Testing

struct ServingTests {
  @Test func oneConnectionCarriesManyRequests() async throws {
    try await withServer { server in
      let client = try RawClient(server)
      let first = try await client.get("/a%2Fb/%D0%9B%00x/?q=1")
      #expect(first.headers["x-request"] == #"GET ["a/b", "Л\0x", ""]"#)
      try await client.send("\r\nGET / HTTP/1.1\nHost:t\nEmpty:\r\nBlanks: \t \r\nCookie: a=b; c=d \n\n")
      #expect(try await client.reply().status == 200)
      let largest = (0..<1 << 20).map { UInt8(truncatingIfNeeded: $0 % 251) }
      #expect(try await client.post(largest).body == largest)
      try await client.send("POST / HTTP/1.1\r\nHost: t\r\nTransfer-Encoding: Chunked\r\n\r\n")
      try await client.send("2\r\nab\r\n1\r\nc\r\n0\r\nTrailer: 1\r\n\r\n")
      #expect(try await client.reply().text == "abc")
      try await client.send("POST / HTTP/1.1\r\nHost: t\r\nTransfer-Encoding: chunked\r\n\r\n")
      try await client.send("2\r\nab\r\n1;x=y\r\nc\r\n0\r\n\r\n")
      let extended = try await client.reply()
      // libmicrohttpd 1.0.1 refuses a chunk that has an extension. No version may misread it.
      #expect(extended.text == "abc" || extended.status == 400)
    }
  }

  /// The slow ones are suspended and resumed; the quick ones never are.
  @Test func pipelinedRequestsAreAnsweredInOrder() async throws {
    try await withServer { request in
      try? await Task.sleep(for: .milliseconds(Int(request.path[0]) ?? 0))
      return await echo(request)
    } test: { server in
      let client = try RawClient(server)
      let delays = [40, 0, 1, 30, 0]
      try await client.send(delays.map { "GET /\($0) HTTP/1.1\r\nHost: t\r\n\r\n" }.joined())
      shutdown(client.descriptor, Int32(SHUT_WR))
      for delay in delays { #expect(try await client.reply().headers["x-request"] == "GET [\"\(delay)\"]") }
    }
  }

  @Test func connectionsAreSpreadOverTheLoopsAndStayThere() async throws {
    try await withServer { request in
      let before = EventLoop.current
      await Task.detached {}.value
      guard let before, before.isCurrent else { return Response(status: 500) }
      return Response(status: 200, body: Array("\(ObjectIdentifier(before)) \(request.peerAddress)".utf8))
    } test: { server in
      let clients = try (0..<8).map { _ in try RawClient(server) }
      var counts: [String: Int] = [:]
      for client in clients + clients { counts[try await client.get("/").text, default: 0] += 1 }
      #expect(Array(counts.values) == [8, 8])
      #expect(counts.keys.allSatisfy { $0.hasSuffix(" 127.0.0.1") })
    }
  }

  @Test func headIsAGetWithoutTheBody() async throws {
    try await withServer {
      Response(status: 200, body: Array($0.method.rawValue.utf8))
    } test: {
      server in
      let client = try RawClient(server)
      try await client.send("HEAD / HTTP/1.1\r\nHost: t\r\n\r\n")
      #expect(try await client.reply(hasBody: false).headers["content-length"] == "3")
      #expect(try await client.get("/").text == "GET")
    }
  }

  @Test func aClientThatExpectsContinueIsToldWhetherToSend() async throws {
    try await withServer { server in
      let client = try RawClient(server)
      try await client.send("POST / HTTP/1.1\r\nHost: t\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n")
      #expect(try await client.reply().status == 100)
      try await client.send("hi")
      #expect(try await client.reply().text == "hi")
      try await client.send(
        "POST / HTTP/1.1\r\nHost: t\r\nExpect: 100-continue\r\nContent-Length: 9999999\r\n\r\n")
      #expect(try await client.reply().status == 413)
    }
  }

  @Test func gzipWorksBothWays() async throws {
    try await withServer { request in
      var response = await echo(request)
      response.compress(for: request)
      return response
    } test: { server in
      let client = try RawClient(server)
      let text = Array(String(repeating: "volleyball ", count: 500).utf8)
      let packed = try #require(Gzip.shrink(text))
      #expect(try await client.post(packed + packed, "Content-Encoding: GZIP\r\n").body == text + text)
      #expect(try await client.post([], "Content-Encoding: gzip\r\n").status == 200)
      #expect(try await client.post(text, "Accept-Encoding: br, gzip; q=0.0\r\n").body == text)
      let reply = try await client.post(text, "Accept-Encoding: br, gzip;q=0.5\r\n")
      #expect(reply.headers["content-encoding"] == "gzip" && reply.headers["vary"] == "accept-encoding")
      #expect(try Gzip.expand(reply.body, limit: text.count) == text)
    }
  }

  @Test func aResponderCannotBreakTheFraming() async throws {
    let headers: Headers = ["x-name": "a\r\nset-cookie: b", "bad\r\nname": "c", "content-length": "99"]
    try await withServer { _ in
      Response(status: 200, headers: headers, body: [0x21])
    } test: {
      server in
      let reply = try await RawClient(server).get("/")
      #expect(reply.headers.fields.map(\.name).sorted() == ["content-length", "date", "x-name"])
      #expect(reply.headers["x-name"] == "a  set-cookie: b")
      #expect(reply.text == "!")
    }
  }

  /// The library does not watch a suspended connection, so it may learn of the reset only as it answers.
  @Test(arguments: [0, 40]) func aClientThatResetsMidRequestLeavesNothingBehind(delay: Int) async throws {
    let (started, released) = (Counter(), Counter())
    try await withServer(limits: Limits().with(\.connections, 1)) { _ in
      started.add()
      try? await eventually { released.value > 0 }
      return Response(status: 200)
    } test: { server in
      let client = try RawClient(server)
      try await client.send("GET / HTTP/1.1\r\nHost: t\r\n\r\n")
      try await eventually { started.value == 1 }
      try await Task.sleep(for: .milliseconds(delay))
      var abort = linger(l_onoff: 1, l_linger: 0)
      setsockopt(client.descriptor, SOL_SOCKET, SO_LINGER, &abort, socklen_t(MemoryLayout<linger>.size))
      client.hangUp()
      try await Task.sleep(for: .milliseconds(5))
      released.add()
      try await eventually { (try? await RawClient(server).get("/").status) == 200 }
    }
  }

  @Test func aBusyPortOrAWrongAddressIsExplained() async throws {
    let loop = try EventLoop()
    defer { loop.stop() }
    try await withServer { server in
      for (port, cause) in [(server.port, "the port is in use"), (70000, "from 0 to 65535")] {
        let error = await #expect(throws: ListenError.self) {
          try await HTTPServer(
            host: "127.0.0.1", port: port, loops: [loop], responder: ClosureResponder(answer: echo))
        }
        #expect(error?.description.contains(cause) == true)
      }
    }
  }

  @Test func shuttingDownFinishesRequestsInFlight() async throws {
    let (started, released) = (Counter(), Counter())
    try await withServer { request in
      started.add()
      if request.path == ["slow"] { try? await eventually { released.value > 0 } }
      return Response(status: Task.isCancelled ? 500 : 200)
    } test: { server in
      let (idle, busy) = (try RawClient(server), try RawClient(server))
      _ = try await idle.get("/")
      try await busy.send("GET /slow HTTP/1.1\r\nHost: t\r\n\r\n")
      try await eventually { started.value == 2 }
      async let stopped: Void = server.shutDown(grace: .seconds(600))
      #expect(try await idle.rest() == "")
      released.add()
      #expect(try await busy.reply().status == 200)
      #expect(try await busy.rest() == "")
      await stopped
    }
  }

  @Test func shuttingDownAnswersARequestThatWasOnItsWay() async throws {
    try await withServer(limits: Limits().with(\.noticeTime, .seconds(600))) { server in
      let keptAlive = try RawClient(server)
      _ = try await keptAlive.get("/")
      let justConnected = try RawClient(server)
      async let stopped: Void = server.shutDown(grace: .seconds(600))
      // Time for the news to reach every loop.
      try await Task.sleep(for: .milliseconds(300))
      for client in [keptAlive, justConnected] {
        #expect(try await client.get("/").status == 200)
        client.hangUp()
      }
      await stopped
    }
  }

  @Test func aLoadBalancerIsWarnedWhileTheServerStillServes() async throws {
    try await withServer(limits: Limits().with(\.withdrawalTime, .seconds(600))) { server in
      #expect(try await RawClient(server).get("/readyz").status == 200)
      let stopping = Task { await server.shutDown(grace: .seconds(1200)) }
      try await eventually { try await RawClient(server).get("/readyz").status == 503 }
      #expect(try await RawClient(server).get("/").status == 200)
      stopping.cancel()
      await stopping.value
    }
  }

  @Test func aRequestThatOutlastsTheGraceIsCancelled() async throws {
    let steps = Counter()
    try await withServer { _ in
      steps.add()
      try? await Task.sleep(for: .seconds(600))
      steps.add()
      return Response(status: 200)
    } test: { server in
      let client = try RawClient(server)
      try await client.send("GET / HTTP/1.1\r\nHost: t\r\n\r\n")
      try await eventually { steps.value == 1 }
      await server.shutDown(grace: .milliseconds(50))
      #expect(try await client.rest() == "")
      try await eventually { steps.value == 2 }
    }
  }
}
