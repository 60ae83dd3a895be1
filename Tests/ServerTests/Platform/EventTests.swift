import MoveJoinClient
import MoveJoinCore
import MoveJoinModels
import Postgres
import Testing

@testable import MoveJoinServer

@Suite struct EventTests {
  @Test func aLongRosterIsToldInStepsAndEachPersonOnce() async throws {
    try await withMoveJoin(servers: 2) { world in
      let (ann, ben) = try await (world.person(), world.person())
      let game = try await ann.create(capacity: 1202)
      try await world.addCrowd(1200, to: game)
      try await ben.join(game)
      try await world.addCrowd(30, to: game, waiting: true)
      try await ben.say("Hello", on: game)
      try await ann.cancel(game)
      try await world.advance(by: .zero)
      let counts = try await world.database.query(
        "SELECT ARRAY[count(*), count(DISTINCT user_id)] FROM notices GROUP BY kind"
      ).values(of: [Int].self)
      #expect(counts == [[1231, 1231], [1231, 1231]])
    }
  }

  @Test func noticesAreWrittenOutsideTheActivitysLock() async throws {
    try await withMoveJoin { world in
      let (ann, ben, eve) = try await (world.person(), world.person(), world.person())
      let game = try await ann.create()
      try await ben.join(game)
      let comment = try await world.database.transaction { transaction in
        try await transaction.query("LOCK TABLE notices IN EXCLUSIVE MODE")
        let comment = Task { try await ann.say("Hello", on: game) }
        try await world.waitUntilSomeoneWaitsForALock()
        #expect(await outcome { try await eve.join(game) } == "OK")
        return comment
      }
      _ = try await comment.value
      #expect(try await ben.inbox() == [.commented])
    }
  }

  @Test func urgentMailGoesFirstAndBulkMailLast() async throws {
    try await withMoveJoin { world in
      let ann = try await world.person()
      let (marathon, small) = try await (ann.create(capacity: 700), ann.create())
      try await world.addCrowd(600, to: marathon)
      try await world.addCrowd(2, to: small)
      try await ann.say("Hello", on: marathon)
      try await world.advance(by: .seconds(1))
      try await ann.cancel(marathon)
      try await world.advance(by: .seconds(1))
      try await ann.cancel(small)

      let composer = MailComposer(
        sender: "", contact: nil, links: Links(under: PublicURL(host: "", port: 0)),
        languages: shippedLanguages)
      let queue = try MailChannel(.notices, route: .maildir(""), composer: composer).queue
      let order = try await world.database.transaction { transaction in
        var kinds: [String] = []
        while let taken = try await queue.take(at: world.now, in: transaction) {
          kinds.append(
            try await transaction.query(
              """
              SELECT DISTINCT activity_id || ' ' || n.kind FROM mail m JOIN notices n USING (user_id, batch)
              WHERE mail_id = \(taken.id)
              """
            ).value())
        }
        return kinds
      }
      let runs = zip([""] + order, order).filter { $0 != $1 }.map(\.1)
      #expect(runs == ["1 3", "2 3", "1 3", "1 7"])
      #expect(order.count == 1202)
    }
  }

  @Test func mailThatPilesUpForOnePersonGoesToTheBack() async throws {
    try await withMoveJoin { world in
      let ann = try await world.person()
      let game = try await ann.create()
      try await world.addCrowd(1, to: game)
      for venue in ["Hall", "Park", "Gym"] { try await ann.edit(game) { $0.venue = venue } }
      let priorities: [Int32] = try await world.database.query("SELECT priority FROM mail ORDER BY mail_id")
        .values()
      #expect(priorities.map(Priority.init) == [.urgent, .urgentInBulk, .urgentInBulk])
    }
  }

  @Test func aChangeThatTakesSeveralStepsIsStillOneMail() async throws {
    try await withMail { world, mailbox in
      let (ann, ben) = try await (world.person(), mailbox.verifiedPerson())
      let first = try await ann.create(capacity: 400, repeating: Recurrence(count: 4))
      for game in try await ann.occurrences(of: first) {
        try await ben.join(game)
        try await world.addCrowd(300, to: game)
      }
      try await world.database.query("UPDATE users SET notice_mail_off = user_id <> \(ben.id)")
      try await ann.cancel(first, andFollowing: true)
      #expect(try await mailbox.only(to: ben.email).body.ranges(of: "/activities/").count == 4)
    }
  }
}
