import MoveJoinClient
import MoveJoinCore
import MoveJoinModels
import Postgres
import Testing
import WireFormat

@testable import MoveJoinServer

@Suite struct NoticeMailTests {
  @Test func speaksTheReadersLanguageOnTheVenuesClocks() async throws {
    try await withMail { world, mailbox in
      let (ann, ben) = try await (world.person(), mailbox.verifiedPerson())
      let game = try await ann.create {
        ($0.cityID, $0.startsAt) = (berlin, timestamp("2030-07-01T21:00:00Z"))
      }
      try await ben.join(game)
      try await ann.edit(game) { $0.venue = "Tiergarten" }
      #expect(
        try await mailbox.only(to: ben.email).body.contains(
          """
          Football
          Monday, 1 July 2030, 23:00 - Tuesday, 2 July 2030, 00:30 (Europe/Berlin)
          Tiergarten, Berlin
          \(world.url())/activities/\(game.activityID)
          """))
      _ = try await ben.accounts.updateProfile(.init(user: User(language: "uk")))
      try await ann.edit(game) { $0.startsAt = timestamp("2030-07-01T17:00:00Z") }
      let body = try await mailbox.only(to: ben.email).body
      #expect(body.contains("понеділок, 1 липня 2030, 19:00 - 20:30 (Europe/Berlin)\nTiergarten, Берлін"))
    }
  }

  @Test func goesOnlyToVerifiedAddressesThatWantIt() async throws {
    try await withMail { world, mailbox in
      let (ann, ben, cleo) = try await (world.person(), mailbox.verifiedPerson(), world.person())
      let game = try await ann.create()
      for person in [ben, cleo] { try await person.join(game) }
      try await ann.say("One", on: game)
      let token = try await mailbox.only(to: ben.email).token("unsubscribe")
      _ = try await world.client(token: "stale").notices.unsubscribe(.init(token: token))
      try await ann.say("Two", on: game)
      #expect(try await mailbox.take().isEmpty)
      #expect(try await !ben.notices.setNoticeMail(.init(enabled: true)).noticeMailOff)
      try await ann.say("Three", on: game)
      #expect(try await mailbox.only(to: ben.email).body.contains("> Three"))
      #expect(try await ben.inbox().count == 3)
    }
  }

  @Test func aChangeToAWholeSeriesIsOneMail() async throws {
    try await withMail(servers: 2) { world, mailbox in
      let (ann, ben) = try await (world.person(), mailbox.verifiedPerson())
      let first = try await ann.create(repeating: Recurrence(weekdays: Array(1...7), count: 22))
      for game in try await ben.search(.init(pageSize: 100, seriesID: first.seriesID)) {
        try await ben.join(game)
      }
      try await ann.edit(first, andFollowing: true) { $0.venue = "Park" }
      let body = try await mailbox.only(to: ben.email).body
      #expect(body.ranges(of: "Park, Kyiv").count == 20 && body.contains("And 2 more."))
      try await ann.deleteAccount()
      #expect(
        try await mailbox.only(to: ben.email).body.contains("This will not take place:\n\nAn activity\n"))
      #expect(try await ben.inbox().count == 44)
    }
  }

  @Test func whatWentStaleWhileItWaitedIsNotSent() async throws {
    try await withMail { world, mailbox in
      let (ann, ben) = try await (world.person(), mailbox.verifiedPerson())
      let game = try await ann.create()
      try await ben.join(game)
      try await world.database.query(
        """
        CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql
        AS $$ BEGIN NEW.send_at = '2030-03-02T13:00Z'; RETURN NEW; END $$
        """)
      try await world.database.query(
        "CREATE TRIGGER hold BEFORE INSERT ON mail FOR EACH ROW EXECUTE FUNCTION hold()")
      try await ann.edit(game) { $0.venue = "Park" }
      _ = try await ann.comments.deleteComment(.init(commentID: ann.say("Oops", on: game).commentID))
      try await world.advance(by: .days(1))
      try await ann.cancel(game)
      #expect(try await ben.inbox() == [.changed, .reminder, .cancelled])
      try await world.advance(by: .hours(1))
      #expect(try await mailbox.only(to: ben.email).body.hasPrefix("This will not take place"))
    }
  }

  @Test func whatHasHadItsTimeIsSwept() async throws {
    try await withMail { world, mailbox in
      let (ann, ben) = try await (world.person(), world.person())
      _ = try await world.visitor.accounts.signIn(.init(email: ann.email, password: Person.password))
      _ = try await mailbox.verificationToken(of: ann)
      let game = try await ann.create { $0.startsAt = nil }
      try await ben.join(game)
      try await ann.cancel(game)
      try await world.database.query(
        "INSERT INTO notices (user_id, activity_id, kind, created_at) SELECT user_id, activity_id, kind, created_at FROM notices, generate_series(1, 2499)"
      )
      let expected: KeyValuePairs<Int, [Int64]> = [
        2: [1, 1, 3, 2500], 3: [0, 1, 3, 2500], 7: [0, 0, 3, 2500], 30: [0, 0, 2, 2500], 90: [0, 0, 2, 0],
      ]
      for (days, counts) in expected {
        try await world.advance(to: World.beginning + .days(days))
        try await world.servers[0].sweep()
        let left: [Int64] = try await world.database.query(
          """
          SELECT ARRAY[(SELECT count(*) FROM link_tokens), (SELECT count(*) FROM mail),
            (SELECT count(*) FROM sessions), (SELECT count(*) FROM notices)]
          """
        ).value()
        #expect(left == counts, "after \(days) days")
      }
    }
  }
}
