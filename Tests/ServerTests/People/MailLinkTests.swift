import MoveJoinClient
import MoveJoinCore
import MoveJoinModels
import Postgres
import Testing
import WireFormat

@testable import MoveJoinServer

@Suite struct MailLinkTests {
  private static func verify(_ token: String, in world: World) async -> String {
    await outcome { try await world.visitor.accounts.verifyEmail(.init(token: token)) }
  }

  private static func reset(_ token: String, to password: String = "battery staple", in world: World) async
    -> String
  {
    await outcome {
      try await world.visitor.accounts.resetPassword(.init(token: token, newPassword: password))
    }
  }

  @Test func signingUpMailsALinkThatIsHashedAndWorksOnce() async throws {
    try await withMail { world, mailbox in
      let ann = world.client(language: "uk")
      let user = User(email: "Ann@example.org", password: Person.password, emailVerified: true)
      #expect(try await ann.accounts.signUp(.init(user: user)).user?.emailVerified == false)
      let mail = try await mailbox.only(to: "Ann@example.org")
      let token = try mail.token("verify")
      #expect(mail.body.hasPrefix("Відкрийте"))
      #expect(try await world.tables(holding: token) == [])
      #expect(await Self.reset(token, in: world) == "BAD_LINK")
      let outcomes = try await atOnce(0..<5) { _ in await Self.verify(token, in: world) }
      #expect(outcomes.sorted() == ["BAD_LINK", "BAD_LINK", "BAD_LINK", "BAD_LINK", "OK"])
      #expect(try await ann.accounts.getProfile(.init()).emailVerified)
      _ = try await ann.accounts.sendVerification(.init())
      #expect(try await mailbox.take().isEmpty)
    }
  }

  @Test func linksExpire() async throws {
    try await withMail { world, mailbox in
      let ann = try await world.person()
      let (verification, reset) = try await (mailbox.verificationToken(of: ann), mailbox.resetToken(of: ann))
      try await world.advance(by: .hours(1))
      #expect(await Self.reset(reset, in: world) == "BAD_LINK")
      try await world.advance(by: .hours(71))
      #expect(await Self.verify(verification, in: world) == "BAD_LINK")
    }
  }

  @Test(arguments: ["change", "reset"]) func everyLinkDiesWithThePassword(how: String) async throws {
    try await withMail { world, mailbox in
      let ann = try await world.person()
      let (verification, reset) = try await (mailbox.verificationToken(of: ann), mailbox.resetToken(of: ann))
      let change = try await mailbox.changeToken(of: ann, to: "new@example.org")
      if how == "reset" {
        #expect(await Self.reset(try await mailbox.resetToken(of: ann), in: world) == "OK")
      } else {
        _ = try await ann.accounts.changePassword(
          .init(oldPassword: Person.password, newPassword: "battery staple"))
      }
      for token in [verification, change] { #expect(await Self.verify(token, in: world) == "BAD_LINK") }
      #expect(await Self.reset(reset, in: world) == "BAD_LINK")
    }
  }

  @Test func aResetTakesTheAccountBackFromWhoeverHadIt() async throws {
    try await withMail { world, mailbox in
      let ann = try await world.person()
      let feed = try await ann.accounts.getCalendarFeed(.init())
      let token = try await mailbox.resetToken(of: ann)
      #expect(await Self.reset(token, to: "short", in: world) == "INVALID_FIELD new_password")
      let owner = world.client(token: "stale")
      let session = try await owner.accounts.resetPassword(.init(token: token, newPassword: "battery staple"))
      #expect(
        try await owner.accounts.getProfile(.init()) == session.user && session.user?.emailVerified == true)
      #expect(try await owner.accounts.getCalendarFeed(.init()) != feed)
      #expect(await outcome { try await ann.accounts.getProfile(.init()) } == "NO_SESSION")
      #expect(await Self.reset(token, in: world) == "BAD_LINK")
      for (password, expected) in [(Person.password, "BAD_CREDENTIALS"), ("battery staple", "OK")] {
        let request = SignInRequest(email: ann.email, password: password)
        #expect(await outcome { try await world.visitor.accounts.signIn(request) } == expected)
      }
    }
  }

  @Test func askingForAResetRevealsNothingAndCannotFloodAnyone() async throws {
    try await withMail { world, mailbox in
      let ann = try await world.person()
      var recipients: [String] = []
      for _ in 0..<7 {
        for address in [ann.email.uppercased(), "nobody@example.org"] {
          #expect(
            try await world.visitor.accounts.requestPasswordReset(.init(email: address)).protobuf() == [])
        }
        recipients += try await mailbox.take().map(\.to)
      }
      #expect(recipients == Array(repeating: ann.email, count: 5))
      try await world.advance(by: .hours(1))
      #expect(await Self.reset(try await mailbox.resetToken(of: ann), in: world) == "OK")
    }
  }

  @Test func anAddressChangesOnlyByItsLatestLinkAndTheOldOneIsWarned() async throws {
    try await withMail { world, mailbox in
      let (ann, ben) = try await (mailbox.verifiedPerson(), world.person())
      for (address, password, expected) in [
        ("new@example.org", "a guess", "WRONG_PASSWORD"), (ben.email, Person.password, "EMAIL_TAKEN"),
        ("a@b\nBcc: c", Person.password, "INVALID_FIELD new_email"),
      ] {
        let request = ChangeEmailRequest(newEmail: address, password: password)
        #expect(await outcome { try await ann.accounts.changeEmail(request) } == expected)
      }
      let reset = try await mailbox.resetToken(of: ann)
      let mistaken = try await mailbox.changeToken(of: ann, to: "typo@example.org")
      let token = try await mailbox.changeToken(of: ann, to: "New@example.org")
      let rival = try await mailbox.changeToken(of: ben, to: "new@example.org")
      #expect(await Self.verify(mistaken, in: world) == "BAD_LINK")
      #expect(try await ann.accounts.getProfile(.init()).email == ann.email)

      #expect(try await world.visitor.accounts.verifyEmail(.init(token: token)).email == "New@example.org")
      #expect(try await mailbox.only(to: ann.email).body.contains("now has another address"))
      #expect(await Self.verify(rival, in: world) == "EMAIL_TAKEN")
      #expect(await Self.reset(reset, in: world) == "BAD_LINK")
      let request = SignInRequest(email: "new@example.org", password: Person.password)
      #expect(try await world.visitor.accounts.signIn(request).user?.userID == ann.id)
    }
  }
}
