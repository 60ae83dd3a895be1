import HTTPServer
import Testing

/// No IP address can take more than its share. Tests/Python/Protocols/test_shares.py has what needs HTTP/2.
struct ShareTests {
  static let neighbour = "127.0.0.2"
  static let getRoot = "GET / HTTP/1.1\r\nHost: t\r\n\r\n"

  @Test func connectionsAreCappedForEachIPAddress() async throws {
    try await withServer(limits: Limits().with(\.share.connections, 2)) { server in
      let seated = [try RawClient(server), try RawClient(server)]
      #expect(try await RawClient(server).reply().status == 503)
      #expect(try await RawClient(server, from: Self.neighbour).get("/").status == 200)
      seated[0].hangUp()
      try await eventually { (try? await RawClient(server).get("/").status) == 200 }
      seated[1].hangUp()
    }
  }

  @Test(arguments: [true, false])
  func aProxysConnectionsAreNotCappedNorAnyWhereSharesAreOff(isProxy: Bool) async throws {
    let limits = Limits().with(\.share.connections, 1).with(\.sharesByIPAddress, isProxy)
    try await withServer(limits: limits, behind: TrustedProxies(isProxy ? ["127.0.0.1"] : [])) { server in
      for client in try (0..<3).map({ _ in try RawClient(server) }) {
        #expect(try await client.get("/").status == 200)
      }
    }
  }

  @Test(arguments: [(["127.0.0.1"], [200, 503, 200]), ([], [200, 503, 503])])
  func streamsAreCappedForEachClientThatAProxyVouchesFor(proxies: [String], expected: [Int]) async throws {
    try await withServer(limits: Limits().with(\.share.streams, 1), behind: TrustedProxies(proxies)) { _ in
      StreamTests.waiting(ended: Counter())
    } test: { server in
      let clients = try (0..<3).map { _ in try RawClient(server) }
      var statuses: [Int] = []
      for (client, host) in zip(clients, [1, 1, 2]) {
        statuses.append(try await client.get("/", "X-Forwarded-For: 192.0.2.\(host)\r\n").status)
      }
      #expect(statuses == expected)
      clients[0].hangUp()
      try await eventually { try await clients[1].get("/", "X-Forwarded-For: 192.0.2.1\r\n").status == 200 }
    }
  }

  @Test func uploadsFillOnlyTheirOwnShare() async throws {
    let held = Counter()
    let released = Counter()
    try await withServer(limits: Limits().with(\.share.requestBytes, 300_000)) { request in
      if request.path == ["stall"] {
        held.add()
        try? await eventually { released.value > 0 }
      }
      return Response(status: 200)
    } test: { server in
      let body = [UInt8](repeating: 1, count: 100_000)
      let stalled = try RawClient(server)
      try await stalled.send("POST /stall HTTP/1.1\r\nHost: t\r\nContent-Length: 100000\r\n\r\n", body)
      try await eventually { held.value == 1 }
      #expect(try await RawClient(server).post(body).status == 503)
      #expect(try await RawClient(server).post([1]).status == 200)
      #expect(try await RawClient(server, from: Self.neighbour).post(body).status == 200)
      released.add()
      #expect(try await stalled.reply().status == 200)
      try await eventually { try await RawClient(server).post(body).status == 200 }
    }
  }

  @Test func readsWaitTheirTurnButSmallChangesAndNeighboursDoNot() async throws {
    let started = Counter()
    let released = Counter()
    try await withServer(limits: Limits().with(\.share.turns, 2).with(\.replyTime, .seconds(600))) {
      request in
      guard request.path.isEmpty, request.method == .get else { return Response(status: 204) }
      started.add()
      try? await eventually { released.value > 0 }
      return Response(status: 200)
    } test: { server in
      let clients = try (0..<10).map { _ in try RawClient(server) }
      for client in clients { try await client.send(Self.getRoot) }
      try await eventually { started.value >= 2 }
      #expect(try await RawClient(server).post([1]).status == 204)
      #expect(try await RawClient(server, from: Self.neighbour).get("/other").status == 204)
      #expect(started.value == 2)
      released.add()
      for client in clients { #expect(try await client.reply().status == 200) }
    }
  }

  @Test func aClientThatDoesNotReadHasNoMoreRepliesBuilt() async throws {
    let built = Counter()
    let limits = Limits().with(\.share.replyBytes, 1 << 20).with(\.replyTime, .seconds(600))
    try await withServer(limits: limits) { request in
      guard request.path.isEmpty else { return Response(status: 204) }
      built.add()
      return Response(status: 200, body: Array(repeating: 1, count: 2 << 20))
    } test: { server in
      let first = try RawClient(server)
      try await first.send(Self.getRoot)
      try await eventually { built.value == 1 }
      let second = try RawClient(server)
      try await second.send(Self.getRoot)
      // Longer than the rest that follows a reply of this size.
      try await Task.sleep(for: .milliseconds(1500))
      #expect(try await RawClient(server, from: Self.neighbour).get("/other").status == 204)
      #expect(built.value == 1)
      #expect(try await first.reply().body.count == 2 << 20)
      #expect(try await second.reply().body.count == 2 << 20)
    }
  }

  @Test func oneWhoWaitsTooLongIsToldAndLosesNoTurn() async throws {
    let limits = Limits().with(\.share.replyBytes, 1 << 20).with(\.replyTime, .seconds(1))
    try await withServer(limits: limits) { request in
      Response(status: 200, body: Array(repeating: 1, count: request.path.isEmpty ? 2 << 20 : 1))
    } test: { server in
      let unread = try RawClient(server)
      try await unread.send(Self.getRoot)
      #expect(try await unread.reply(hasBody: false).status == 200)
      #expect(try await RawClient(server).get("/small").status == 503)
      unread.hangUp()
      try await eventually { try await RawClient(server).get("/small").status == 200 }
    }
  }

  @Test func unreadRepliesOfManyClientsLeaveRoomForSmallOnes() async throws {
    let limits = Limits().with(\.replyBytesInProgress, 8 << 20).with(\.sharesByIPAddress, false)
    try await withServer(limits: limits) { request in
      Response(status: 200, body: Array(repeating: 1, count: request.path.isEmpty ? 2 << 20 : 20_000))
    } test: { server in
      let clients = try (0..<5).map { _ in try RawClient(server) }
      var statuses: [Int] = []
      for client in clients {
        try await client.send(Self.getRoot)
        statuses.append(try await client.reply(hasBody: false).status)
      }
      #expect(statuses == [200, 200, 200, 503, 503])
      #expect(try await RawClient(server).get("/small").status == 200)
      clients[0].hangUp()
      try await eventually { try await RawClient(server).get("/").status == 200 }
      for client in clients { client.hangUp() }
    }
  }

  /// A busy machine can only make this slower, so the bound is safe.
  @Test func largeRepliesComeNoFasterThanTheRate() async throws {
    try await withServer(limits: Limits().with(\.share.turns, 1).with(\.share.bytesPerSecond, 1_000_000)) {
      request in
      var response = Response(status: 200, body: Array(repeating: 1, count: 200_000))
      response.compress(for: request)
      return response
    } test: { server in
      let client = try RawClient(server)
      let start = ContinuousClock.now
      for _ in 0..<4 {
        let reply = try await client.get("/", "Accept-Encoding: gzip\r\n")
        #expect(reply.headers["content-encoding"] == "gzip")
        #expect(try Gzip.expand(reply.body, limit: 200_000) == Array(repeating: 1, count: 200_000))
      }
      #expect(.now - start > .milliseconds(500))
    }
  }
}
