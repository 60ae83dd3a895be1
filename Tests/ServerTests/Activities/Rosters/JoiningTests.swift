import MoveJoinClient
import MoveJoinModels
import Testing

@Suite struct JoiningTests {
  @Test func oneFreePlaceGoesToOneOfTwenty() async throws {
    try await withMoveJoin(servers: 2) { world in
      let game = try await world.person().create(capacity: 2)
      let results = try await atOnce(world.people(20)) { person in
        await outcome { try await person.join(game) }
      }
      #expect(results.sorted() == Array(repeating: "ACTIVITY_FULL", count: 19) + ["OK"])
      #expect(try await world.nobody.search(.init(cityID: kyiv)) == [])
      #expect(
        try await world.nobody.search(.init(cityID: kyiv, includeFull: true)).map(\.participantsCount) == [2])
    }
  }

  @Test func repeatsUseUpNoPlaces() async throws {
    try await withMoveJoin { world in
      let (ann, ben) = try await (world.person(), world.person())
      let game = try await ann.create()
      #expect(Set(try await atOnce(0..<5) { _ in try await ben.join(game) }).count == 1)
      #expect(try await ann.get(game).participantsCount == 2)
      let afterLeaving = try await atOnce(0..<5) { _ in try await ben.leave(game) }
      #expect(Set(afterLeaving).map(\.participantsCount) == [1])
    }
  }

  @Test func anOrganiserWhoLeavesStaysTheOrganiser() async throws {
    try await withMoveJoin { world in
      let ann = try await world.person()
      let game = try await ann.create()
      let left = try await ann.leave(game)
      #expect((left.creatorID, left.participantsCount, left.myPlace) == (ann.id, 0, nil))
      #expect(left.version > game.version)
      #expect(try await ann.edit(game) { $0.title = "Still mine" }.title == "Still mine")
    }
  }

  @Test func theRosterComesInPagesWithTheQueueLast() async throws {
    try await withMoveJoin { world in
      let people = try await world.people(6)
      let game = try await people[0].create(capacity: 3) { $0.maxGuests = 2 }
      try await people[1].join(game, guests: 2, waiting: true)
      for person in people.dropFirst(2) { try await person.join(game, waiting: true) }
      var (seen, token): ([ActivityParticipant], String) = ([], "")
      repeat {
        let page = try await people[0].rosters.listParticipants(
          .init(activityID: game.activityID, pageSize: 2, pageToken: token))
        (seen, token) = (seen + page.activityParticipants, page.nextPageToken)
      } while !token.isEmpty
      #expect(seen.map(\.participantUserID) == [0, 2, 3, 1, 4, 5].map { people[$0].id })
      #expect(seen.map(\.waitlistPosition) == [0, 0, 0, 1, 2, 3])
    }
  }
}
