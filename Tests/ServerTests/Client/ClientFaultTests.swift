import EventLoop
import Foundation
import FoundationNetworking
import HTTPServer
import MoveJoinCore
import TestDatabases
import Testing

@testable import MoveJoinClient

/// The client against a server that misbehaves as the test tells it to.
@Suite(.timeLimit(.minutes(5))) struct ClientFaultTests {
  @Test func onlySafeCallsAreRepeated() async throws {
    try await withReplies([.busy, .proxy(502), .ok(Activity(title: "Left")), .busy]) { url, script in
      let client = MoveJoinClient(baseURL: url)
      let activity = try await client.rosters.leaveActivity(.init())
      #expect(activity.title == "Left")
      #expect(await outcome { try await client.accounts.signUp(.init()) } == "UNAVAILABLE")
      #expect(script.bodies.count == 4)
    }
  }

  @Test func aRepeatedCreationKeepsOneRequestID() async throws {
    try await withReplies([.busy, .ok(Activity()), .ok(Activity()), .ok(Activity())]) { url, script in
      let client = MoveJoinClient(baseURL: url)
      for id in ["", "", "mine"] { try await client.activities.createActivity(.init(requestID: id)) }
      let ids = try script.bodies.map { try CreateActivityRequest(protobuf: $0).requestID }
      #expect(ids[0] == ids[1] && ids[1] != ids[2] && !ids.contains("") && ids[3] == "mine")
    }
  }

  @Test func retriesRunOutAndALongWaitIsLeftToTheCaller() async throws {
    try await withReplies([.busy, .busy, .proxy(503, ["retry-after": "600"])]) { url, script in
      let client = MoveJoinClient(baseURL: url, retries: .upTo(1), configuration: .ephemeral)
      #expect(await outcome { try await client.catalog.listCities(.init()) } == "UNAVAILABLE")
      let error = await #expect(throws: MoveJoinError.self) { try await client.catalog.listCities(.init()) }
      #expect(error?.retryAfter == .seconds(600))
      #expect(script.bodies.count == 3)
    }
  }

  @Test func someoneElsesReplyIsNeitherBelievedNorFollowed() async throws {
    let replies: [Response] = [
      .proxy(200), .proxy(401), .proxy(307, ["location": "/elsewhere"]),
      Response(status: 200, headers: ["content-type": "application/proto"], body: [0xFF]),
    ]
    try await withReplies(replies) { url, script in
      let client = MoveJoinClient(baseURL: url, token: "kept")
      for code in [MoveJoinError.Code.unknown, .unauthenticated, .unknown, .internal] {
        let error = await #expect(throws: MoveJoinError.self) { try await client.accounts.signOut(.init()) }
        #expect(error?.code == code && error?.reason == "UNEXPECTED_REPLY")
      }
      #expect(client.token == "kept" && script.bodies.count == 4)
      client.token = "a\r\nx-injected: 1"
      #expect(await outcome { try await client.accounts.signOut(.init()) } == "INVALID_FIELD token")
    }
  }

  @Test func aStreamReconnectsAndLeavesOutRepeats() async throws {
    let state = { Envelope(payload: Activity(version: $0).protobuf()).bytes }
    let end = { (json: String) in Envelope(flags: Envelope.endFlag, payload: Array(json.utf8)).bytes }
    let replies: [Response] = [
      .frames(state(1) + state(2).dropLast()), .frames(state(1) + end(#"{"error":{"code":"unavailable"}}"#)),
      .proxy(502), .proxy(502), .frames(state(2) + end(#"{"error":{"code":"not_found"}}"#)),
    ]
    try await withReplies(replies) { url, _ in
      var versions: [Int64] = []
      let reason = await outcome {
        for try await activity in MoveJoinClient(baseURL: url, retries: .upTo(1)).activities.watchActivity(
          .init())
        {
          versions.append(activity.version)
        }
      }
      #expect(versions == [1, 2] && reason == "NOT_FOUND")
    }
  }

  @Test func cancellingACallHangsUp() async throws {
    let (events, event) = AsyncStream<String>.makeStream()
    let endless = Response(status: 200) { _ in
      event.yield("began")
      try? await Task.sleep(for: .seconds(600))
      event.yield("hung up")
      return StreamEnd()
    }
    try await withReplies([endless]) { url, _ in
      var events = events.makeAsyncIterator()
      let call = Task { try await MoveJoinClient(baseURL: url).catalog.listCities(.init()) }
      #expect(await events.next() == "began")
      call.cancel()
      await #expect(throws: CancellationError.self) { try await call.value }
      #expect(await events.next() == "hung up")
    }
  }

  @Test func aLateRefusalLeavesANewerTokenAlone() {
    let tokens = TokenKeeper("new") { _ in }
    tokens.forget("old")
    tokens.learn(from: SignOutResponse(), sentWith: "old")
    #expect(tokens.current == "new")
  }
}

private final class Script: Responder {
  private let state: Locked<(replies: [Response], bodies: [[UInt8]])>

  init(_ replies: [Response]) { state = Locked((replies, [])) }

  var bodies: [[UInt8]] { state.withLock { $0.bodies } }

  func respond(to request: Request) async -> Response {
    state.withLock { state in
      state.bodies.append(request.body)
      return state.replies.isEmpty ? Response(status: 500) : state.replies.removeFirst()
    }
  }

  func respond(to request: Request, refusal: Refusal) -> Response { Response(status: refusal.status) }
}

private func withReplies(_ replies: [Response], _ body: (URL, Script) async throws -> Void) async throws {
  let script = Script(replies)
  let server = try await HTTPServer(host: "127.0.0.1", port: 0, loops: testLoops, responder: script)
  do { try await body(#require(URL(string: "http://127.0.0.1:\(server.port)/")), script) } catch {
    Issue.record(error)
  }
  await server.shutDown(grace: .seconds(1))
}

extension Response {
  fileprivate static let busy = Response(status: 503, body: Array(#"{"code":"unavailable"}"#.utf8))

  fileprivate static func ok(_ message: some Message) -> Self {
    Response(status: 200, headers: ["content-type": "application/proto"], body: message.protobuf())
  }

  fileprivate static func frames(_ bytes: [UInt8]) -> Self {
    Response(status: 200, headers: ["content-type": "application/connect+proto"], body: bytes)
  }

  fileprivate static func proxy(_ status: Int, _ headers: Headers = ["content-type": "text/html"]) -> Self {
    Response(status: status, headers: headers, body: Array("<h1>Not MoveJoin</h1>".utf8))
  }
}
