import HTTPServer
import MoveJoinClient
import MoveJoinCore
import MoveJoinModels
import Postgres
import Testing

@testable import MoveJoinServer

struct RateLimitTests {
  @Test func aBucketGivesItsBurstExactlyAndThenLeaks() async throws {
    let (buckets, start) = (Buckets(), World.beginning)
    @Sendable func passes(at now: Instant) -> Bool {
      (try? buckets.use(.signUpsFromIP, by: 1, at: now)) != nil
    }
    #expect(try await atOnce(0..<300) { _ in passes(at: start) }.count { $0 } == 100)
    #expect(throws: Failure.rateLimited(for: .seconds(20))) {
      try buckets.use(.signUpsFromIP, by: 1, at: start + .seconds(10))
    }
    #expect([passes(at: start + .seconds(30)), passes(at: start + .seconds(30))] == [true, false])
    #expect(passes(at: start - .days(1)), "a clock that is set back locks no one out")
  }

  @Test func aStolenTokenCannotGuessThePassword() async throws {
    let limited: (inout Server.Configuration) -> Void = { $0.limitsRates = true }
    try await withMoveJoin(configure: limited) { world in
      let ann = try await world.person()
      func guess() async -> String {
        await outcome { try await ann.accounts.deleteAccount(.init(password: "wrong")) }
      }
      for _ in 0..<10 { #expect(await guess() == "WRONG_PASSWORD") }
      #expect(await guess() == "RATE_LIMITED")
      #expect(await outcome { try await ann.create() } == "OK")
      try await world.advance(by: .minutes(2))
      #expect(await guess() == "WRONG_PASSWORD")
    }
  }

  @Test func anAccountOverItsLimitCanStillSignOut() async throws {
    let limited: (inout Server.Configuration) -> Void = { $0.limitsRates = true }
    try await withMoveJoin(configure: limited) { world in
      let ann = try await world.person()
      let changes = try await atOnce(0..<301) { _ in
        await outcome { try await ann.accounts.updateProfile(.init(user: User(name: "Ann"))) }
      }
      #expect(changes.contains("RATE_LIMITED"))
      #expect(await outcome { try await ann.accounts.signOut(.init()) } == "OK")
    }
  }

  @Test func guessesFromManyAddressesAreStoppedTooAndOldOnesAreSwept() async throws {
    try await withMoveJoin { world in
      let guesses = SignInThrottle(database: world.database, clock: Clock { world.now })
      func guess(_ email: String, from host: Int) async throws {
        _ = try await guesses.count(for: email, from: IPAddress("192.0.2.\(host)")) { false }
      }
      for host in 0..<100 { try await guess("ann@example.org", from: host % 15) }
      await #expect(throws: Failure.rateLimited(for: .seconds(30))) {
        try await guess("ann@example.org", from: 99)
      }
      try await world.advance(by: .days(1))
      try await guess("ben@example.org", from: 1)
      try await Sweeper(database: world.database, clock: guesses.clock).runDue()
      #expect(try await world.database.query("SELECT FROM guesses").count == 2)
    }
  }
}
