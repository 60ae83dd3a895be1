import EventLoop
import Foundation
import FoundationNetworking
import MoveJoinCore
import Testing

@testable import MoveJoinClient
@testable import MoveJoinServer

@Suite(.timeLimit(.minutes(5))) struct ClientTests {
  @Test func signsUpCreatesJoinsAndWatches() async throws {
    try await withMoveJoin(servers: 2) { world in
      let clients = (0..<3).map { MoveJoinClient(baseURL: world.url(server: $0)) }
      for (number, client) in clients.enumerated() {
        try await client.accounts.signUp(
          .init(user: User(email: "\(number)@example.org", password: Person.password)))
      }
      let game = try await clients[0].activities.createActivity(
        .init(activity: Activity(activityTypeID: tennis, title: "Singles", cityID: kyiv, capacity: 2)))
      var stream = try await Watching(game, as: clients[0])
      try await clients[1].rosters.joinActivity(.init(activityID: game.activityID))
      #expect(try await [stream.first, stream.next()].map(\.participantsCount) == [1, 2])

      let full = await #expect(throws: MoveJoinError.self) {
        try await clients[2].rosters.joinActivity(.init(activityID: game.activityID))
      }
      #expect(full?.code == .failedPrecondition)
      #expect(full?.reason == "ACTIVITY_FULL")
      #expect(full?.localizedDescription == full?.message && full?.message.isEmpty == false)
    }
  }

  @Test func theTokenFollowsTheSession() async throws {
    try await withMoveJoin { world in
      let heard = Locked<[String?]>([])
      let client = MoveJoinClient(baseURL: world.url()) { token in heard.withLock { $0.append(token) } }
      let (email, old, new) = ("ann@example.org", Person.password, "another horse")
      let first = try await client.accounts.signUp(.init(user: User(email: email, password: old))).token
      #expect(await outcome { try await client.accounts.signIn(.init(email: email)) } != "OK")
      let second = try await client.accounts.changePassword(.init(oldPassword: old, newPassword: new)).token
      try await client.accounts.signOut(.init())
      client.token = first
      #expect(await outcome { try await client.accounts.getProfile(.init()) } == "NO_SESSION")
      let third = try await client.accounts.signIn(.init(email: email, password: new)).token
      try await client.accounts.deleteAccount(.init())
      #expect(heard.withLock { $0 } == [first, second, nil, first, nil, third, nil])
    }
  }

  @Test func theLanguageIsTheClientsThenTheProfiles() async throws {
    try await withMoveJoin { world in
      let ann = try await world.person()
      try await ann.accounts.updateProfile(.init(user: User(language: "uk")))
      let names = try await atOnce([nil, "en"]) {
        try await world.client(token: ann.client.token, language: $0).catalog.listCities(
          .init(cityIDs: [kyiv]))
      }
      #expect(names.flatMap(\.cities).map(\.cityName) == ["Київ", "Kyiv"])
    }
  }

  @Test func pagesCoverAList() async throws {
    try await withMoveJoin { world in
      let ann = try await world.person()
      var created: [Int64] = []
      for _ in 0..<5 { created.append(try await ann.create().activityID) }
      var pages: [[Int64]] = []
      for try await page in world.visitor.pages(
        of: ActivityService.searchActivities, .init(cityID: kyiv, pageSize: 2))
      {
        pages.append(page.activities.map(\.activityID))
      }
      #expect(pages.map(\.count) == [2, 2, 1])
      #expect(Array(pages.joined()) == created)
    }
  }

  @Test func everyPagedListAndEveryRequestIDIsKnown() {
    for method in MoveJoinSchema.methods {
      let has = { (field: String) in (try? method.request.init(json: Array(#"{"\#(field)":""}"#.utf8))) != nil
      }
      let isPaged = method.request is any PageRequest.Type && method.response is any PageResponse.Type
      #expect(has("page_token") == isPaged, "\(method.name)")
      #expect(has("request_id") == (method.request is any IdentifiedRequest.Type), "\(method.name)")
    }
  }

  @Test func manyStreamsLeaveRoomForCalls() async throws {
    try await withMoveJoin { world in
      let game = try await world.person().create()
      var streams: [Watching] = []
      for _ in 0..<20 { streams.append(try await Watching(game, as: world.visitor)) }
      try await world.person().join(game)
      for index in streams.indices { #expect(try await streams[index].next().participantsCount == 2) }

      streams = []
      let metrics = world.url().appending(path: "metrics")
      while try await !String(decoding: URLSession.shared.data(from: metrics).0, as: UTF8.self)
        .contains("\nmovejoin_watchers 0\n")
      {
        try await Task.sleep(for: .milliseconds(50))
      }
    }
  }

  @Test func datesBecomeTimestampsAndBack() {
    let cases: [(Double, Int64, Int32)] = [
      (1_900_000_000.25, 1_900_000_000, 250_000_000), (-0.5, -1, 500_000_000),
      (.infinity, 253_402_300_799, 0),
      (.nan, 0, 0),
    ]
    for (interval, seconds, nanos) in cases {
      #expect(
        Timestamp(date: Date(timeIntervalSince1970: interval)) == Timestamp(seconds: seconds, nanos: nanos))
    }
    #expect(Timestamp(seconds: -1, nanos: 500_000_000).date.timeIntervalSince1970 == -0.5)
  }
}
