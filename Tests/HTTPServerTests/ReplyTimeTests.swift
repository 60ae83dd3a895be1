import HTTPServer
import Testing

struct ReplyTimeTests {
  @Test func aLateResponderIsAnsweredForAndCancelledAndTheConnectionLives() async throws {
    let cancelled = Counter()
    try await withServer(limits: Limits().with(\.replyTime, .milliseconds(200))) { request in
      if request.path == ["late"], (try? await Task.sleep(for: .seconds(600))) == nil { cancelled.add() }
      return await echo(request)
    } test: { server in
      let client = try RawClient(server)
      #expect(try await client.get("/late").status == 503)
      try await eventually { cancelled.value == 1 }
      #expect(try await client.get("/next").headers["x-request"] == #"GET ["next"]"#)
    }
  }
}
