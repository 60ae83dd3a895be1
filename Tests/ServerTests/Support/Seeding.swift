import EmbeddedFiles
import Foundation
import MoveJoinCore
import MoveJoinModels
import Postgres
import Testing

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

let shippedLanguages = try! Languages(files: embeddedFiles(in: "languages"))

/// Rows in numbers that would take too long through the API, and looks behind the scenes.
extension World {
  /// New people, whose mail addresses are verified.
  func addCrowd(_ count: Int, to activity: Activity, waiting: Bool = false) async throws {
    try await database.query(
      """
      WITH crowd AS (
        INSERT INTO users (email, email_key, password_hash, language, created_at, email_verified, unsubscribe_token)
        SELECT key, key, '', 'en', now(), true, key
        FROM (SELECT gen_random_uuid() || '@example.org' FROM generate_series(1, \(count))) keys (key)
        RETURNING user_id)
      INSERT INTO activity_participants (activity_id, user_id, joined_at, is_waiting)
      SELECT \(activity.activityID), user_id, now(), \(waiting) FROM crowd
      """)
  }

  /// More of the same activity, each with its organiser in it.
  func copy(_ activity: Activity, times count: Int) async throws {
    let columns: SQL = """
      creator_id, city_id, created_at, closes_at, ends_at, activity_type_id, capacity, status, has_location, title,
      description, venue, words, invite_code
      """
    try await database.query(
      """
      WITH copies AS (
        INSERT INTO activities (\(sql: columns))
        SELECT \(sql: columns) FROM activities, generate_series(1, \(count)) WHERE activity_id = \(activity.activityID)
        RETURNING activity_id, creator_id, created_at)
      INSERT INTO activity_participants (activity_id, user_id, joined_at) SELECT * FROM copies
      """)
  }

  func waitUntilSomeoneWaitsForALock() async throws {
    try await eventually("someone waits for a lock") {
      try await !database.query(
        "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
      ).isEmpty
    }
  }

  func metric(_ name: String) async throws -> Double {
    let page = try await URLSession.shared.data(from: url().appending(path: "metrics")).0
    let line = String(decoding: page, as: UTF8.self).split(separator: "\n").first { $0.hasPrefix("\(name) ") }
    return try #require(line.flatMap { Double($0.dropFirst(name.count + 1)) })
  }
}
