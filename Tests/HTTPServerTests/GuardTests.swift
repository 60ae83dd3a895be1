import EventLoop
import Glibc
import Testing

@testable import HTTPServer

struct GuardTests {
  static let post = "POST / HTTP/1.1\r\nHost: t\r\n"
  static let filler = String(repeating: "a", count: 17_000)

  @Test(arguments: [
    (post + "Content-Length: 5\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n", 400, "cannot both"),
    (post + "Content-Length: 0\r\nContent-Length: 27\r\n\r\n", 400, "given once"),
    (post + "Content-Length : 27\r\n\r\n", 400, "illegal character"),
    (post + "X: a\rContent-Length: 27\r\n\r\n", 400, "illegal character"),
    (post + "Content-Length: 0\0 27\r\nX: y\r\n\r\n", 400, "NUL"),
    (post + "\0X: y\r\n", 400, "NUL"),
    (post + "Host: u\r\n\r\n", 400, "Host"),
    ("GET / HTTP/1.1\r\n\r\n", 400, "Host"),
    (post + "Transfer-Encoding: gzip\r\n\r\n", 400, "only be chunked"),
    (post + "Transfer-Encoding: chunked\r\nTransfer-Encoding: x\r\n\r\n0\r\n\r\n", 400, "only be chunked"),
    ("POST / HTTP/1.0\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n", 400, "only be chunked"),
    (post + "Content-Length: 1048577\r\n\r\n", 413, "larger than 1048576"),
    (post + "Content-Length: 18446744073709551614\r\n\r\n", 413, "larger than 1048576"),
    (post + "Content-Encoding: br\r\nContent-Length: 1\r\n\r\na", 415, "gzip"),
    (post + "Content-Encoding: gzip\r\nContent-Length: 1\r\n\r\na", 400, "not valid gzip"),
    ("GET /%FF HTTP/1.1\r\nHost: t\r\n\r\n", 400, "UTF-8"),
    ("GET nowhere HTTP/1.1\r\nHost: t\r\n\r\n", 400, "URL"),
  ])
  func aMalformedRequestIsRefusedAndNothingAfterItRuns(request: String, status: Int, cause: String)
    async throws
  {
    try await withServer { server in
      let client = try RawClient(server)
      try await client.send(request + "GET / HTTP/1.1\r\nHost: t\r\n\r\n")
      let reply = try await client.reply()
      if Microhttpd.isVersion1, status == 400, reply.text.hasPrefix("<html>") {
        // This version finds most faults of framing itself, and words its own reply.
        #expect([400, 501].contains(reply.status))
      } else {
        #expect(reply.status == status)
        #expect(reply.text.hasPrefix("refused") && reply.text.contains(cause))
      }
      #expect(try await client.rest() == "")
    }
  }

  /// Version 1.0 of the library reads these as RFC 9112 says, with no body. Version 0.9 would misread them.
  @Test(arguments: [
    ("Content-Lengt: 9\r\n h\r\n\r\n", "folded"),
    ("Transfer-Encoding: chunked \r\n\r\n0\r\n\r\n", "only be chunked"),
  ])
  func anOddHeaderIsReadRightOrRefused(ending: String, cause: String) async throws {
    try await withServer { server in
      let client = try RawClient(server)
      try await client.send(Self.post + ending + "GET /next HTTP/1.1\r\nHost: t\r\n\r\n")
      let reply = try await client.reply()
      if Microhttpd.isVersion1 {
        #expect(reply.status == 200 && reply.body.isEmpty)
        #expect(try await client.reply().headers["x-request"] == #"GET ["next"]"#)
      } else {
        #expect(reply.status == 400 && reply.text.contains(cause))
        #expect(try await client.rest() == "")
      }
    }
  }

  @Test(arguments: [
    post + "Content-Length: -1\r\n\r\n", post + "No colon\r\n\r\n",
    post + "Transfer-Encoding: chunked\r\n\r\nz\r\n",
  ])
  func whatTheLibraryRefusesEndsTheConnectionToo(request: String) async throws {
    try await withServer { server in
      let client = try RawClient(server)
      try await client.send(request + "GET / HTTP/1.1\r\nHost: t\r\n\r\n")
      let everything = try await client.rest()
      #expect(everything.hasPrefix("HTTP/1.1 400") && !everything.contains("x-request"))
    }
  }

  @Test func headersAndURLsAreBounded() async throws {
    try await withServer { server throws in
      #expect(try await RawClient(server).get("/", "X: \(Self.filler.prefix(16_000))\r\n").status == 200)
      #expect(try await RawClient(server).get("/", "X: \(Self.filler)\r\n").status == 431)
      #expect(try await RawClient(server).get("/\(Self.filler)").status == 414)
    }
  }

  @Test func aBodyIsBoundedHoweverItComes() async throws {
    try await withServer { server in
      let tooMuch = [UInt8](repeating: 0, count: 1 << 20 + 1)
      #expect(try await RawClient(server).post(tooMuch + tooMuch + tooMuch).status == 413)
      let bomb = try #require(Gzip.shrink(tooMuch))
      #expect(try await RawClient(server).post(bomb, "Content-Encoding: gzip\r\n").status == 413)
      let client = try RawClient(server)
      try await client.send(Self.post + "Transfer-Encoding: chunked\r\n\r\n200000\r\n", tooMuch)
      #expect(try await client.reply().status == 413)
    }
  }

  @Test(arguments: ["", "P", "GET /", post + "X: ", post + "Content-Length: 99999\r\n\r\n"])
  func aRequestThatTricklesIsCutOff(start: String) async throws {
    try await withServer(
      limits: Limits().with(\.headerTime, .milliseconds(200)).with(\.bodyTime, .milliseconds(200))
    ) {
      server in
      let client = try RawClient(server)
      try await client.send(start)
      // The trickle goes on until the server acts, so a limit that each byte renewed would never be reached.
      // It is too slow to reach the limit on size first.
      try await eventually {
        try await Task.sleep(for: .milliseconds(20))
        if start.count > 1, !client.hasHeardBack { try await client.send("a") }
        return client.hasHeardBack
      }
      let rest = try await client.rest()
      #expect(rest.isEmpty || rest.hasPrefix("HTTP/1.1 408"))
    }
  }

  @Test func anEndlessChunkHeaderHoldsUpNoOneAndIsCutOff() async throws {
    try await withServer(limits: Limits().with(\.bodyTime, .seconds(1))) { server in
      let stuck = [try RawClient(server), try RawClient(server)]
      for client in stuck {
        try await client.send(Self.post + "Transfer-Encoding: chunked\r\n\r\n1;" + Self.filler + Self.filler)
      }
      #expect(try await RawClient(server).get("/", "X: \(Self.filler.prefix(16_000))\r\n").status == 200)
      for client in stuck {
        do {
          #expect(try await client.reply().status >= 400)
        } catch let error as SystemError where error.code == ECONNRESET {
          // libmicrohttpd 1.0.1 cuts it off without a reply.
        }
      }
    }
  }

  @Test func anIdleConnectionIsClosedButASlowResponderIsNot() async throws {
    try await withServer(limits: Limits().with(\.idleTime, .milliseconds(20))) { _ in
      try? await Task.sleep(for: .milliseconds(100))
      return Response(status: 204)
    } test: { server in
      let client = try RawClient(server)
      #expect(try await client.get("/").status == 204)
      #expect(try await client.rest() == "")
    }
  }

  @Test func connectionsAreBounded() async throws {
    try await withServer(limits: Limits().with(\.connections, 2)) { server in
      let seated = [try RawClient(server), try RawClient(server)]
      #expect(try await RawClient(server).reply().status == 503)
      #expect(try await seated[0].get("/").status == 200)
      seated[1].hangUp()
      try await eventually { (try? await RawClient(server).get("/").status) == 200 }
    }
  }

  @Test func theMemoryOfRequestsInProgressIsBoundedAndGivenBack() async throws {
    try await withServer(limits: Limits().with(\.bytesInProgress, 100_000)) { server in
      #expect(try await RawClient(server).post(Array(repeating: 1, count: 50_000)).status == 503)
      let client = try RawClient(server)
      for _ in 0..<20 { #expect(try await client.post(Array(repeating: 1, count: 20_000)).status == 200) }
    }
  }
}
