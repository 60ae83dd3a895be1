import MoveJoinClient
import MoveJoinCore
import MoveJoinModels
import Postgres
import Testing

@testable import MoveJoinServer

@Suite struct IdentityTests {
  private func personWithoutCredentials(in world: World) async throws -> Person {
    let sessions = Sessions(database: world.database, clock: Clock { world.now }, languages: shippedLanguages)
    let session = try await world.database.transaction { transaction in
      let user = try await Account.create(
        User(name: "Ann", language: "en"), email: nil, passwordHash: nil, at: world.now, in: transaction)
      return sessions.open(for: user, in: transaction)
    }
    return Person(id: session.user!.userID, email: "", client: world.client(token: session.token))
  }

  @Test func aPersonNeedsNeitherAPasswordNorAMailAddress() async throws {
    try await withMail { world, mailbox in
      let (ann, other) = try await (personWithoutCredentials(in: world), personWithoutCredentials(in: world))
      let ben = try await world.person()
      let game = try await ben.create()
      try await ann.join(game)
      try await ben.cancel(game)
      _ = try await ann.accounts.sendVerification(.init())
      #expect(try await ann.inbox() == [.cancelled])
      #expect(try await mailbox.take().isEmpty)
      #expect(await outcome { try await world.visitor.accounts.signIn(.init()) } == "BAD_CREDENTIALS")
      #expect(try await ann.accounts.exportAccount(.init()).places.count == 1)
      #expect(await outcome { try await other.accounts.deleteAccount(.init()) } == "OK")
    }
  }

  @Test func sheCanAddThemWhileHerSessionIsFresh() async throws {
    try await withMail { world, mailbox in
      let (ann, late) = try await (personWithoutCredentials(in: world), personWithoutCredentials(in: world))
      _ = try await ann.accounts.changeEmail(.init(newEmail: "ann@example.org"))
      let token = try await mailbox.only(to: "ann@example.org").token("verify")
      _ = try await world.visitor.accounts.verifyEmail(.init(token: token))
      _ = try await ann.accounts.changePassword(.init(newPassword: Person.password))
      let session = try await world.visitor.accounts.signIn(
        .init(email: "ann@example.org", password: Person.password))
      #expect(session.user?.userID == ann.id)

      try await world.advance(by: .minutes(16))
      #expect(
        await outcome { try await late.accounts.changePassword(.init(newPassword: Person.password)) }
          == "PASSWORD_NEEDED")
    }
  }
}
