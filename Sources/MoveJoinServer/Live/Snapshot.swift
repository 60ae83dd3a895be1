import MoveJoinCore
import MoveJoinModels
import Postgres

/// What some watchers may see, all as of one moment: each activity once, and what sets each member apart.
/// So a state is never sent to someone who had lost access by the time that it was written.
struct Snapshot: Sendable {
  private struct Standing {
    let hasSession: Bool
    let isNotBlocked: Bool
    let place: ActivityParticipant?
  }

  private let now: Instant
  private var activities: [Language: [Int64: Activity]] = [:]
  private var standings: [ObjectIdentifier: Standing] = [:]

  static func take(for watchers: [Watcher], at now: Instant, in database: Database) async throws -> Snapshot {
    try await database.transaction { transaction in
      transaction.enqueue("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
      var snapshot = Snapshot(now: now)
      for (language, readers) in Dictionary(grouping: watchers, by: \.caller.language) {
        try await snapshot.load(Array(Set(readers.lazy.map(\.activityID))), in: language, from: transaction)
      }
      try await snapshot.loadStandings(of: watchers, from: transaction)
      return snapshot
    }
  }

  /// What GetActivity would have answered.
  func activity(for watcher: Watcher) throws(Failure) -> Activity {
    let standing = standings[ObjectIdentifier(watcher)]
    guard standing?.hasSession != false else { throw .noSession }
    guard standing?.isNotBlocked != false else { throw .activityNotFound }
    var activity = activities[watcher.caller.language]?[watcher.activityID]
    activity?.myPlace = standing?.place
    return try watcher.caller.viewer.shown(activity, inviteCode: watcher.inviteCode, at: now)
  }

  private mutating func load(_ ids: [Int64], in language: Language, from transaction: Transaction)
    async throws
  {
    let anyone = Viewer(language: language)
    let rows = try await transaction.query(
      "\(sql: anyone.select()) WHERE a.activity_id = ANY(\(ids))")
    activities[language] = Dictionary(try anyone.activities(in: rows).lazy.map { ($0.activityID, $0) }) { $1 }
  }

  private mutating func loadStandings(of watchers: [Watcher], from transaction: Transaction) async throws {
    let members = watchers.compactMap { watcher in
      watcher.caller.member.map { (watcher: watcher, member: $0) }
    }
    if members.isEmpty { return }
    let reader: SQL = "w.user_id"
    let rows = try await transaction.query(
      """
      SELECT w.number, EXISTS (SELECT FROM sessions WHERE \(sql: Sessions.isOpen("w.token_hash", at: now)) OFFSET 0),
        \(sql: Viewer.isNotBlocked(by: reader)), \(sql: Viewer.placeColumns(of: reader))
      FROM unnest(\(members.map(\.member.tokenHash)), \(members.map(\.member.userID)), \(members.map(\.watcher.activityID)))
        WITH ORDINALITY w (token_hash, user_id, activity_id, number)
      LEFT JOIN activities a ON a.activity_id = w.activity_id \(sql: Viewer.placeJoin(of: reader))
      """)
    let found = try rows.map { row in
      let (watcher, member) = members[Int(try row.next(Int64.self)) - 1]
      let standing = try Standing(
        hasSession: row.next(), isNotBlocked: row.next(),
        place: Viewer.place(in: &row, of: member.userID, at: watcher.activityID))
      return (ObjectIdentifier(watcher), standing)
    }
    standings = Dictionary(found) { $1 }
  }
}
