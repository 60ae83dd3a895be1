import MoveJoinClient
import MoveJoinCore
import MoveJoinModels
import Postgres
import Testing
import WireFormat

@testable import MoveJoinServer

@Suite struct AccountTests {
  @Test func aCapitalLetterLocksNoOneOut() async throws {
    try await withMoveJoin { world in
      let created = try await world.visitor.accounts.signUp(
        .init(user: User(email: " Ann@Example.org ", password: " café 123")))
      #expect(created.user == User(userID: 1, email: "Ann@Example.org", language: "en"))
      func signIn(_ email: String, _ password: String) async -> String {
        await outcome { try await world.visitor.accounts.signIn(.init(email: email, password: password)) }
      }
      #expect(await signIn("ann@example.org", " cafe\u{301} 123") == "OK")
      #expect(await signIn("ann@example.org", "café 123") == "BAD_CREDENTIALS")
      #expect(await signIn("ben@example.org", " café 123") == "BAD_CREDENTIALS")
      #expect(await signIn("ann@example.org\0", " café 123") == "BAD_CREDENTIALS")
      let again = User(email: "ANN@example.ORG", password: "12345678")
      #expect(await outcome { try await world.visitor.accounts.signUp(.init(user: again)) } == "EMAIL_TAKEN")
      let stored: String = try await world.database.query("SELECT password_hash FROM users").value()
      #expect(stored.hasPrefix("$argon2id$v=19$m=19456,t=2,"))
    }
  }

  @Test func manySignUpsAtOnceMakeOneAccount() async throws {
    try await withMoveJoin(servers: 2) { world in
      let user = User(email: "ann@example.org", password: "12345678")
      let results = try await atOnce(0..<6) { index in
        await outcome { try await world.client(server: index).accounts.signUp(.init(user: user)) }
      }
      #expect(results.sorted() == Array(repeating: "EMAIL_TAKEN", count: 5) + ["OK"])
    }
  }

  @Test func aBadFieldIsNamed() async throws {
    try await withMoveJoin { world throws in
      let addresses = [
        "", "ann", "ann@", "@example.org", "a@b@c.org", "a b@c.org", "a@c..org", "<a@c.org>",
        "a@c.org\r\nBcc: x", String(repeating: "a", count: 250) + "@c.org",
      ]
      var cases = addresses.map { (User(email: $0, password: "12345678"), "email") }
      cases += ["", "1234567", String(repeating: "я", count: 257)].map {
        (User(email: "a@c.org", password: $0), "password")
      }
      cases += [
        (User(name: "A\0", email: "a@c.org", password: "12345678"), "name"),
        (
          User(surname: String(repeating: "e\u{301}", count: 101), email: "a@c.org", password: "12345678"),
          "surname"
        ),
        (User(email: "a@c.org", password: "12345678", language: "de"), "language"),
        (User(cityID: 9999, email: "a@c.org", password: "12345678"), "city_id"),
      ]
      for (user, field) in cases {
        #expect(
          await outcome { try await world.visitor.accounts.signUp(.init(user: user)) }
            == "INVALID_FIELD \(field)")
      }
      #expect(try await world.database.query("SELECT FROM users").isEmpty)
    }
  }

  @Test func aProfileChangesByItsMask() async throws {
    try await withMoveJoin { world in
      let ann = try await world.person()
      func update(_ user: User, _ paths: String...) async throws -> User {
        try await ann.accounts.updateProfile(.init(user: user, updateMask: FieldMask(paths: paths)))
      }
      _ = try await update(
        User(cityID: lviv, name: " Rene\u{301}e ", surname: "Їжак", email: "ignored@example.org"))
      let profile = try await ann.accounts.getProfile(.init())
      #expect(Array(profile.name.utf8) == Array("Ren\u{E9}e".utf8))
      #expect((profile.cityID, profile.email) == (lviv, ann.email))
      #expect(try await ann.create().creatorName == "Renée Ї.")
      let cleared = try await update(User(name: "Not this"), "surname", "city_id")
      #expect((cleared.name, cleared.surname, cleared.cityID) == ("Renée", "", 0))
      #expect(await outcome { try await update(User(), "email") } == "INVALID_FIELD update_mask")
      #expect(await outcome { try await update(User(cityID: -1)) } == "INVALID_FIELD city_id")
      #expect(await outcome { try await update(User(userID: ann.id + 1, name: "X")) } == "NOT_YOU")
    }
  }

  @Test func aSessionLastsThirtyDaysFromItsLastUse() async throws {
    try await withMoveJoin { world in
      let ann = try await world.person()
      let session = try await world.visitor.accounts.signIn(
        .init(email: ann.email, password: Person.password))
      #expect(session.expiresAt == later(.days(30)))
      for (days, expected) in [(29, "OK"), (29, "OK"), (30, "NO_SESSION")] {
        try await world.advance(by: .days(days))
        #expect(
          await outcome { try await world.client(token: session.token).accounts.getProfile(.init()) }
            == expected)
      }
      #expect(
        await outcome { try await world.client(token: session.token).catalog.listCities(.init()) }
          == "NO_SESSION")
      let fresh = SignInRequest(email: ann.email, password: Person.password)
      #expect(await outcome { try await world.client(token: session.token).accounts.signIn(fresh) } == "OK")
    }
  }

  @Test func endingSessionsWorksOnEveryInstanceAtOnce() async throws {
    try await withMoveJoin(servers: 2) { world in
      let ann = try await world.person()
      func signIn(_ password: String = Person.password) async throws -> String {
        try await world.visitor.accounts.signIn(.init(email: ann.email, password: password)).token
      }
      func works(_ token: String) async -> Bool {
        await outcome { try await world.client(token: token, server: 1).accounts.getProfile(.init()) } == "OK"
      }
      let (phone, laptop) = try await (signIn(), signIn())
      _ = try await world.client(token: phone).accounts.signOut(.init())
      #expect(await [works(phone), works(laptop)] == [false, true])

      #expect(
        await outcome {
          try await ann.accounts.changePassword(.init(oldPassword: "a guess", newPassword: "12345678"))
        } == "WRONG_PASSWORD")
      let renewed = try await ann.accounts.changePassword(
        .init(oldPassword: Person.password, newPassword: "12345678")
      ).token
      #expect(await [works(laptop), works(renewed)] == [false, true])
      #expect(await outcome { try await signIn() } == "BAD_CREDENTIALS")

      let tablet = try await signIn("12345678")
      _ = try await ann.accounts.signOut(.init(everywhere: true))
      #expect(await [works(tablet), works(renewed)] == [false, false])
    }
  }

  @Test func aSignInUnderWayLosesToTheEndOfAllSessions() async throws {
    try await withMoveJoin { world in
      let ann = try await world.person()
      let attempt = try await world.database.transaction { transaction in
        Sessions.endAll(of: ann.id, in: transaction)
        try await transaction.flush()
        let attempt = Task {
          await outcome {
            try await world.visitor.accounts.signIn(.init(email: ann.email, password: Person.password))
          }
        }
        let waiting: SQL =
          "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
        while try await world.database.read(waiting).isEmpty { try await Task.sleep(for: .milliseconds(5)) }
        return attempt
      }
      #expect(await attempt.value == "BAD_CREDENTIALS")
      #expect(try await world.database.query("SELECT FROM sessions").isEmpty)
    }
  }
}
