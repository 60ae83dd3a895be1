import MoveJoinClient
import MoveJoinCore
import MoveJoinModels
import Postgres
import Testing

@testable import MoveJoinServer

@Suite struct DeletionTests {
  @Test func needsThePasswordOrAFreshSession() async throws {
    try await withMoveJoin { world in
      let (ann, ben) = try await (world.person(), world.person())
      try await world.advance(by: .minutes(15))
      #expect(
        await outcome { try await ann.accounts.deleteAccount(.init(password: "a guess")) } == "WRONG_PASSWORD"
      )
      #expect(await outcome { try await ann.accounts.deleteAccount(.init()) } == "OK")
      try await world.advance(by: .seconds(1))
      #expect(await outcome { try await ben.accounts.deleteAccount(.init()) } == "PASSWORD_NEEDED")
      try await ben.deleteAccount()
      let again = User(email: ben.email, password: Person.password)
      #expect(await outcome { try await world.visitor.accounts.signUp(.init(user: again)) } == "OK")
    }
  }

  @Test func aDeletedParticipantIsGoneAndTheNextInLineMovesUp() async throws {
    try await withMoveJoin { world in
      let people = try await world.people(4)
      let game = try await people[0].create(capacity: 2)
      for person in people.dropFirst() { try await person.join(game, waiting: true) }
      try await people[1].deleteAccount()
      let roster = try await people[0].roster(game)
      #expect(roster.map(\.participantUserID) == [people[0].id, people[2].id, people[3].id])
      #expect(roster.map(\.waitlistPosition) == [0, 0, 1])
      #expect(try await people[0].get(game).participantsCount == 2)
    }
  }

  @Test func othersKeepOnlySportCityAndTime() async throws {
    try await withMoveJoin { world in
      let (ann, ben) = try await (world.person("Ann"), world.person())
      func describe(_ activity: inout Activity) {
        (activity.description, activity.venue) = ("Ring twice", "My yard")
        activity.location = Location(latitude: 50.1, longitude: 30.1)
      }
      let past = try await ann.create(describe)
      let upcoming = try await ann.create(repeating: Recurrence()) {
        describe(&$0)
        $0.startsAt = later(.days(9))
      }
      try await ben.join(past)
      try await ben.join(upcoming)
      try await world.advance(by: .days(3))
      try await ann.deleteAccount()

      for (activity, status) in [(past, ActivityStatus.scheduled), (upcoming, .cancelled)] {
        let left = try await ben.get(activity)
        #expect((left.title, left.description, left.venue, left.creatorName) == ("", "", "", ""))
        #expect((left.creatorID, left.location, left.participantsCount, left.status) == (0, nil, 1, status))
        #expect((left.activityTypeID, left.cityID, left.startsAt) == (football, kyiv, activity.startsAt))
      }
      try await world.advance(by: .days(30))
      #expect(try await world.database.query("SELECT FROM activities").count == 2)
      try await ben.deleteAccount()
      #expect(try await world.database.query("SELECT FROM activities UNION ALL SELECT FROM series").isEmpty)
    }
  }
}
