import MoveJoinClient
import MoveJoinCore
import MoveJoinModels
import Testing
import WireFormat

@testable import MoveJoinServer

/// One call, and what a guest, a stranger, a participant and the organiser get from it, in that order.
struct CallerRow: Sendable, CustomTestStringConvertible {
  /// `other` is one more participant.
  typealias Attempt = @Sendable (_ caller: Person, Activity, _ other: Person) async throws -> any Message

  let path: String
  let outcomes: [String]
  let attempt: Attempt

  var testDescription: String { path }

  init<Request, Reply>(
    _ method: Method<Request, Reply>, _ outcomes: [String],
    _ request: @escaping @Sendable (Person, Activity, Person) -> Request
  ) {
    path = method.path
    self.outcomes = outcomes
    attempt = { try await $0.client.call(method, request($0, $1, $2)) }
  }

  static let everyone = ["OK", "OK", "OK", "OK"]
  static let members = ["NO_SESSION", "OK", "OK", "OK"]
  static let organiser = ["NO_SESSION", "NOT_ORGANISER", "NOT_ORGANISER", "OK"]

  static let all = ofAccounts + ofAnActivity + ofPeople + ofTalkAboutAnActivity

  static let ofAccounts: [CallerRow] = [
    .init(CatalogService.listCities, everyone) { _, _, _ in .init() },
    .init(CatalogService.listActivityTypes, everyone) { _, _, _ in .init() },
    .init(AccountService.signUp, everyone) { me, _, _ in
      .init(user: User(email: "new\(me.id)@example.org", password: Person.password))
    },
    .init(AccountService.signIn, ["BAD_CREDENTIALS", "OK", "OK", "OK"]) { me, _, _ in
      .init(email: me.email, password: Person.password)
    },
    .init(AccountService.signOut, members) { _, _, _ in .init() },
    .init(AccountService.getProfile, members) { _, _, _ in .init() },
    .init(AccountService.updateProfile, members) { _, _, _ in .init(user: User(name: "Ann")) },
    .init(AccountService.changePassword, members) { _, _, _ in
      .init(oldPassword: Person.password, newPassword: "battery staple")
    },
    .init(AccountService.deleteAccount, members) { _, _, _ in .init(password: Person.password) },
    .init(ActivityService.createActivity, members) { _, _, _ in
      .init(activity: Activity(activityTypeID: football, title: "Run", cityID: kyiv))
    },
    .init(ActivityService.searchActivities, everyone) { _, _, _ in .init(cityID: kyiv) },
    .init(ActivityService.listMyActivities, members) { _, _, _ in .init() },
    .init(ActivityService.countMyActivities, members) { _, _, _ in .init() },
  ]

  /// Calls on one activity, which must all hide it from those who may not see it.
  static let ofAnActivity: [CallerRow] = [
    .init(ActivityService.getActivity, everyone) { _, game, _ in .init(activityID: game.activityID) },
    .init(ActivityService.updateActivity, organiser) { _, game, _ in
      .init(activity: Activity(activityID: game.activityID, title: "New"))
    },
    .init(ActivityService.cancelActivity, organiser) { _, game, _ in .init(activityID: game.activityID) },
    .init(ActivityService.replaceInviteCode, organiser.dropLast() + ["NOT_INVITE_ONLY"]) { _, game, _ in
      .init(activityID: game.activityID)
    },
    .init(RosterService.joinActivity, members) { _, game, _ in .init(activityID: game.activityID) },
    .init(RosterService.leaveActivity, members) { _, game, _ in .init(activityID: game.activityID) },
    .init(RosterService.listParticipants, members) { _, game, _ in .init(activityID: game.activityID) },
    .init(RosterService.removeParticipant, organiser) { _, game, other in
      .init(activityID: game.activityID, userID: other.id)
    },
  ]
}

@Suite struct CallerTests {
  @Test func theTableHasEveryCall() {
    let unary = MoveJoinSchema.methods.filter { !$0.isStreaming }.map(\.path)
    #expect(CallerRow.all.map(\.path).sorted() == unary.sorted())
  }

  @Test func eachCallerGetsTheirDueAndNoSecret() async throws {
    try await withMoveJoin { world in
      for row in CallerRow.all {
        let people = try await world.people(4)
        let (stranger, participant, organiser, other) = (people[0], people[1], people[2], people[3])
        let game = try await organiser.create()
        try await participant.join(game)
        try await other.join(game)
        for (caller, expected) in zip([world.nobody, stranger, participant, organiser], row.outcomes) {
          var reply = ""
          let result = await outcome {
            reply = String(decoding: try await row.attempt(caller, game, other).protobuf(), as: UTF8.self)
          }
          #expect(result == expected, "\(row.path)")
          let secrets =
            [Person.password, "battery staple", "argon2"] + people.filter { $0.id != caller.id }.map(\.email)
          #expect(secrets.filter(reply.contains) == [], "\(row.path)")
        }
      }
    }
  }

  @Test(arguments: ["ended", "invite-only", "missing"])
  func aHiddenActivityIsLikeAMissingOne(kind: String) async throws {
    try await withMoveJoin { world in
      let (stranger, organiser) = try await (world.person(), world.person())
      var game = try await organiser.create { $0.inviteOnly = kind == "invite-only" }
      if kind == "ended" { try await world.advance(by: .days(3)) }
      if kind == "missing" { game.activityID = .max }
      for row in CallerRow.ofAnActivity + CallerRow.ofTalkAboutAnActivity {
        let forGuests = row.outcomes[0] == "OK" ? "ACTIVITY_NOT_FOUND" : "NO_SESSION"
        #expect(
          await outcome { try await row.attempt(world.nobody, game, organiser) } == forGuests, "\(row.path)")
        #expect(
          await outcome { try await row.attempt(stranger, game, organiser) } == "ACTIVITY_NOT_FOUND",
          "\(row.path)")
      }
    }
  }
}
