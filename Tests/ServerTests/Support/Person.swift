import MoveJoinClient
import MoveJoinCore
import MoveJoinModels
import Postgres
import WireFormat

@testable import MoveJoinServer

let (kyiv, lviv, berlin): (Int32, Int32, Int32) = (1, 2, 32)
let (football, basketball, tennis): (Int32, Int32, Int32) = (1, 2, 4)

/// Someone who is signed in, with short ways to make the commonest calls.
@dynamicMemberLookup
struct Person: Sendable {
  static let password = "correct horse"

  let id: Int64
  let email: String
  let client: MoveJoinClient

  subscript<Service>(dynamicMember service: KeyPath<MoveJoinClient, Service>) -> Service {
    client[keyPath: service]
  }

  /// Football in Kyiv, in two days, unless `change` says otherwise.
  @discardableResult
  func create(
    capacity: Int32 = 10, repeating: Recurrence? = nil, _ change: (inout Activity) -> Void = { _ in }
  ) async throws -> Activity {
    var activity = Activity(
      activityTypeID: football, title: "Football", cityID: kyiv, capacity: capacity, startsAt: later(.days(2))
    )
    change(&activity)
    return try await client.activities.createActivity(.init(activity: activity, recurrence: repeating))
  }

  func get(_ activity: Activity, code: String = "") async throws -> Activity {
    try await client.activities.getActivity(.init(activityID: activity.activityID, inviteCode: code))
  }

  /// Sends only what `change` sets.
  @discardableResult
  func edit(
    _ activity: Activity, mask: [String] = [], andFollowing: Bool = false,
    _ change: (inout Activity) -> Void = { _ in }
  ) async throws -> Activity {
    var values = Activity(activityID: activity.activityID)
    change(&values)
    return try await client.activities.updateActivity(
      .init(activity: values, updateMask: FieldMask(paths: mask), andFollowing: andFollowing))
  }

  @discardableResult
  func cancel(_ activity: Activity, andFollowing: Bool = false) async throws -> Activity {
    try await client.activities.cancelActivity(
      .init(activityID: activity.activityID, andFollowing: andFollowing))
  }

  @discardableResult
  func join(_ activity: Activity, guests: Int32? = nil, waiting: Bool = false, code: String = "") async throws
    -> ActivityParticipant
  {
    try await client.rosters.joinActivity(
      .init(activityID: activity.activityID, waitIfFull: waiting, guests: guests, inviteCode: code)
    )
    .participant ?? ActivityParticipant()
  }

  @discardableResult
  func leave(_ activity: Activity) async throws -> Activity {
    try await client.rosters.leaveActivity(.init(activityID: activity.activityID))
  }

  @discardableResult
  func remove(_ person: Person, from activity: Activity) async throws -> Activity {
    try await client.rosters.removeParticipant(.init(activityID: activity.activityID, userID: person.id))
  }

  func roster(_ activity: Activity, code: String = "") async throws -> [ActivityParticipant] {
    try await client.rosters.listParticipants(
      .init(activityID: activity.activityID, pageSize: 100, inviteCode: code)
    ).activityParticipants
  }

  /// 0 with a place, from 1 in the queue, and nil for neither.
  func position(in activity: Activity) async throws -> Int32? {
    try await get(activity).myPlace?.waitlistPosition
  }

  func search(_ request: SearchActivitiesRequest) async throws -> [Activity] {
    try await client.activities.searchActivities(request).activities
  }

  func deleteAccount() async throws {
    _ = try await client.accounts.deleteAccount(.init(password: Self.password))
  }
}

extension World {
  /// Written straight to the database, as signing up spends tens of milliseconds on the password.
  /// The session lasts for years.
  func person(_ name: String = "", server: Int = 0) async throws -> Person {
    let token = Secret.generate()
    let email = "\(name)\(Secret.generate(bytes: 6))@example.org".lowercased()
    let id: Int64 = try await database.query(
      """
      WITH created AS (
        INSERT INTO users (email, email_key, password_hash, name, display_name, language, created_at)
        VALUES (\(email), \(email), \(passwordHash.value), \(name), \(name), 'en', \(now)) RETURNING user_id)
      INSERT INTO sessions (token_hash, user_id, created_at, expires_at)
      SELECT \(Secret.hash(token)), user_id, \(now), \(now + .days(3000)) FROM created RETURNING user_id
      """
    ).value()
    return Person(id: id, email: email, client: client(token: token, server: server))
  }

  /// Spread over the servers.
  func people(_ count: Int) async throws -> [Person] {
    var people: [Person] = []
    for index in 0..<count { people.append(try await person(server: index)) }
    return people
  }

  /// A visitor, with a person's short calls.
  var nobody: Person { Person(id: 0, email: "", client: visitor) }
}

private let passwordHash = Task { try await Passwords(shortest: 8).hash(Person.password) }

extension Person {
  /// Oldest first.
  func inbox() async throws -> [NoticeKind] {
    try await client.notices.listNotices(.init(pageSize: 100)).notices.reversed().map(\.kind)
  }

  @discardableResult
  func say(_ text: String, on activity: Activity) async throws -> MoveJoinModels.Comment {
    try await client.comments.postComment(.init(activityID: activity.activityID, text: text))
  }

  func read(_ activity: Activity) async throws -> [String] {
    try await client.comments.listComments(.init(activityID: activity.activityID)).comments.map(\.text)
  }

  func block(_ other: Person) async throws { _ = try await client.safety.blockUser(.init(userID: other.id)) }

  @discardableResult
  func report(_ report: Report) async throws -> Report {
    try await client.safety.createReport(.init(report: report))
  }
}
