import Foundation
import MoveJoinClient
import MoveJoinCore
import MoveJoinModels
import Postgres
import Testing

@testable import MoveJoinServer

/// Like `withMoveJoin`, with a maildir for the servers to deliver to.
func withMail(servers: Int = 1, _ body: (World, Mailbox) async throws -> Void) async throws {
  let folder = FileManager.default.temporaryDirectory.appending(path: "mail-\(UUID())")
  defer { try? FileManager.default.removeItem(at: folder) }
  func useMaildir(_ configuration: inout Server.Configuration) {
    configuration.mailRoute = .maildir(folder.path)
  }
  try await withMoveJoin(servers: servers, configure: useMaildir) { world in
    try await body(world, Mailbox(world: world, folder: folder.appending(path: "new")))
  }
}

struct Mailbox {
  struct Mail {
    let to: String
    let body: String

    func token(_ page: String) throws -> String {
      String(try #require(body.components(separatedBy: "/\(page)#").dropFirst().first).prefix { $0 != "\n" })
    }
  }

  let world: World
  let folder: URL

  /// Waits for the outbox to empty, and takes out all that has come.
  func take() async throws -> [Mail] {
    repeat {
      try await world.advance(by: .zero)
    } while try await !world.database.query("SELECT FROM mail WHERE finished_at IS NULL").isEmpty
    let files = try? FileManager.default.contentsOfDirectory(at: folder, includingPropertiesForKeys: nil)
    return try (files ?? []).map { file in
      let text = try String(contentsOf: file, encoding: .utf8)
      try FileManager.default.removeItem(at: file)
      let encoded = text[try #require(text.firstRange(of: "\n\n")).upperBound...]
      let body = encoded.replacing("=\n", with: "").replacing("%", with: "%25").replacing("=", with: "%")
      return Mail(
        to: String(try #require(text.firstMatch(of: /\nTo: (.*)/)).1),
        body: try #require(body.removingPercentEncoding))
    }
  }

  /// The one mail that has come, which must be for this address.
  func only(to address: String) async throws -> Mail {
    let all = try await take()
    try #require(all.map(\.to) == [address])
    return all[0]
  }

  func verifiedPerson(_ name: String = "") async throws -> Person {
    let person = try await world.person(name)
    _ = try await world.guest.accounts.verifyEmail(.init(token: verificationToken(of: person)))
    return person
  }

  func verificationToken(of person: Person) async throws -> String {
    _ = try await person.accounts.sendVerification(.init())
    return try await only(to: person.email).token("verify")
  }

  func resetToken(of person: Person) async throws -> String {
    _ = try await world.guest.accounts.requestPasswordReset(.init(email: person.email))
    return try await only(to: person.email).token("reset")
  }

  func changeToken(of person: Person, to address: String) async throws -> String {
    _ = try await person.accounts.changeEmail(.init(newEmail: address, password: Person.password))
    return try await only(to: address).token("verify")
  }
}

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

extension World {
  var moderation: Moderation { Moderation(database, clock: Clock { now }) }

  /// The tables in which a text stands, as text or as bytes.
  func tables(holding text: String) async throws -> [String] {
    var found: [String] = []
    for table in try await database.query("SELECT tablename::text FROM pg_tables WHERE schemaname = 'public'")
      .values(of: String.self)
    {
      let rows = try await database.query(
        """
        SELECT FROM \(identifier: table) t
        WHERE t::text ILIKE '%' || \(text) || '%' OR strpos(t::text, encode(convert_to(\(text), 'UTF8'), 'hex')) > 0
        """)
      if !rows.isEmpty { found.append(table) }
    }
    return found.sorted()
  }
}

extension CallerRow {
  private static let badLink = Array(repeating: "BAD_LINK", count: 4)

  static let ofPeople: [CallerRow] = [
    .init(CatalogService.getServerInfo, everyone) { _, _, _ in .init() },
    .init(AccountService.sendVerification, members) { _, _, _ in .init() },
    .init(AccountService.changeEmail, members) { _, _, _ in
      .init(newEmail: "moved@example.org", password: Person.password)
    },
    .init(AccountService.verifyEmail, badLink) { _, _, _ in .init(token: "guess") },
    .init(AccountService.requestPasswordReset, everyone) { _, _, other in .init(email: other.email) },
    .init(AccountService.resetPassword, badLink) { _, _, _ in .init(newPassword: "battery staple") },
    .init(AccountService.getCalendarFeed, members) { _, _, _ in .init() },
    .init(AccountService.replaceCalendarFeed, members) { _, _, _ in .init() },
    .init(AccountService.exportAccount, members) { _, _, _ in .init() },
    .init(NoticeService.listNotices, members) { _, _, _ in .init() },
    .init(NoticeService.markNoticesRead, members) { _, _, _ in .init(upToNoticeID: .max) },
    .init(NoticeService.setNoticeMail, members) { _, _, _ in .init() },
    .init(NoticeService.unsubscribe, badLink) { _, _, _ in .init(token: "guess") },
    .init(CommentService.deleteComment, members) { _, _, _ in .init(commentID: .max) },
    .init(SafetyService.blockUser, members) { _, _, other in .init(userID: other.id) },
    .init(SafetyService.unblockUser, members) { _, _, other in .init(userID: other.id) },
    .init(SafetyService.listBlocks, members) { _, _, _ in .init() },
  ]

  static let ofTalkAboutAnActivity: [CallerRow] = [
    .init(CommentService.postComment, ["NO_SESSION", "NOT_PARTICIPANT", "OK", "OK"]) { _, game, _ in
      .init(activityID: game.activityID, text: "Hello")
    },
    .init(CommentService.listComments, members) { _, game, _ in .init(activityID: game.activityID) },
    .init(SafetyService.createReport, members.dropLast() + ["INVALID_FIELD report"]) { _, game, _ in
      .init(report: Report(activityID: game.activityID))
    },
  ]
}
