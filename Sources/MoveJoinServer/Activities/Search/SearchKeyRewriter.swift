import MoveJoinCore
import Postgres

/// Brings what an earlier release derived from text up to date: activities' words, cities' keys and display names.
///
/// It runs in the background of every instance, because that release may still be serving the same database.
/// Each row is changed by a statement of its own, and one that is locked is left for the next run.
struct SearchKeyRewriter: BackgroundWork {
  private static let batchSize = 100
  private static let rowsScannedAtOnce = 5000

  let database: Database

  var failureEvent: String { "rewriting search keys failed" }
  var pause: Duration { .seconds(5) }

  func runDue() async throws {
    while !Task.isCancelled, try await deriveCityKeys() {}
    var lastEntry: Int64 = 0
    var hasQueuedMore = true
    while !Task.isCancelled {
      if let next = try await rewriteQueuedRows(after: lastEntry) {
        lastEntry = next
      } else if hasQueuedMore {
        hasQueuedMore = try await queueOlderRows()
      } else {
        return
      }
    }
  }

  /// Returns whether there may be more.
  private func deriveCityKeys() async throws -> Bool {
    let names = try await database.query(
      """
      SELECT city_id, search_key, name, coalesce(name_uk, '')
      FROM (SELECT * FROM city_search_keys WHERE NOT is_expanded ORDER BY city_id LIMIT \(Self.batchSize)) AS k
      JOIN cities USING (city_id)
      """
    ).map { row in
      try (
        city: row.next(Int32.self), key: row.next(String.self), name: row.next(String.self),
        ukrainian: row.next(String.self)
      )
    }
    guard !names.isEmpty else { return false }
    let derived = names.flatMap { stored in
      SearchText.cityKeys(name: stored.name, otherNames: [stored.ukrainian, stored.key])
        .filter { !SearchText.isNameKey($0) }
        .map { (city: stored.city, key: $0) }
    }
    // In this order, two instances that took the same batch cannot deadlock.
    try await database.query(
      """
      INSERT INTO city_search_keys (search_key, city_id, is_expanded)
      SELECT *, true FROM unnest(\(derived.map(\.key)), \(derived.map(\.city))) ORDER BY 1, 2
      ON CONFLICT DO NOTHING
      """)
    let marked = try await database.query(
      """
      UPDATE city_search_keys SET is_expanded = true WHERE ctid = ANY(ARRAY(
        SELECT k.ctid FROM unnest(\(names.map(\.key)), \(names.map(\.city))) AS done (search_key, city_id)
        JOIN city_search_keys k USING (search_key, city_id) FOR NO KEY UPDATE OF k SKIP LOCKED))
      """)
    return marked.changedCount > 0
  }

  /// Looks through the next of the rows that were there before the triggers. Returns whether there were any.
  private func queueOlderRows() async throws -> Bool {
    try await database.query(
      """
      WITH scan AS (
          UPDATE refold_scan SET ids_left = greatest(0, ids_left - \(Self.rowsScannedAtOnce))
          WHERE source = (SELECT source FROM refold_scan WHERE ids_left > 0 ORDER BY 1 LIMIT 1 FOR UPDATE SKIP LOCKED)
          RETURNING source, ids_left + 1 AS low, ids_left + \(Self.rowsScannedAtOnce) AS high),
        queued AS (
          INSERT INTO refold_queue (source, row_key)
          SELECT source, activity_id FROM scan, activities
          WHERE source = 'activities' AND activity_id BETWEEN low AND high
            AND may_need_refolding(title || ' ' || description || ' ' || venue)
          UNION ALL
          SELECT source, user_id FROM scan, users
          WHERE source = 'users' AND user_id BETWEEN low AND high AND may_need_refolding(display_name))
      SELECT EXISTS (TABLE scan)
      """
    ).value()
  }

  /// Returns the last entry that it looked at. Those whose rows were busy stay for the next run.
  private func rewriteQueuedRows(after lastEntry: Int64) async throws -> Int64? {
    let entries = try await database.query(
      """
      SELECT entry_id, source, row_key FROM refold_queue
      WHERE entry_id > \(lastEntry) ORDER BY entry_id LIMIT \(Self.batchSize)
      """
    ).map { try (id: $0.next(Int64.self), source: $0.next(String.self), row: $0.next(Int64.self)) }
    guard let last = entries.last else { return nil }
    var finished: [Int64] = []
    for entry in entries where !Task.isCancelled {
      let isUpToDate =
        entry.source == "users"
        ? try await rewriteDisplayName(ofUser: entry.row) : try await rewriteWords(ofActivity: entry.row)
      if isUpToDate { finished.append(entry.id) }
    }
    try await database.query("DELETE FROM refold_queue WHERE entry_id = ANY(\(finished))")
    return last.id
  }

  /// Returns false if the row is locked, or has changed since it was read.
  private func rewriteWords(ofActivity id: Int64) async throws -> Bool {
    let text: SQL = "title || ' ' || description || ' ' || venue"
    let stored = try await database.query(
      "SELECT \(sql: text), words FROM activities WHERE activity_id = \(id)"
    )
    .first { try (text: $0.next(String.self), words: $0.next(String.self)) }
    guard let stored else { return true }
    let words = SearchText.indexed(stored.text)
    if Self.wordSet(words) == Self.wordSet(stored.words) { return true }
    return try await database.query(
      """
      UPDATE activities SET words = \(words) WHERE activity_id = (
        SELECT activity_id FROM activities WHERE activity_id = \(id) AND \(sql: text) = \(stored.text)
        FOR NO KEY UPDATE SKIP LOCKED)
      """
    ).changedCount == 1
  }

  /// The order of words means nothing, and sample data has them in another.
  private static func wordSet(_ words: String) -> Set<ArraySlice<UInt8>> {
    Set(Array(words.utf8).split(separator: UInt8(ascii: " ")))
  }

  /// Returns false if the row is locked, or has changed since it was read.
  private func rewriteDisplayName(ofUser id: Int64) async throws -> Bool {
    let stored = try await database.query(
      "SELECT name, surname, display_name FROM users WHERE user_id = \(id)"
    )
    .first { try (name: $0.next(String.self), surname: $0.next(String.self), shown: $0.next(String.self)) }
    guard let stored else { return true }
    let shown = displayName(name: stored.name, surname: stored.surname)
    if shown == stored.shown { return true }
    return try await database.query(
      """
      UPDATE users SET display_name = \(shown) WHERE user_id = (
        SELECT user_id FROM users WHERE user_id = \(id) AND (name, surname) = (\(stored.name), \(stored.surname))
        FOR NO KEY UPDATE SKIP LOCKED)
      """
    ).changedCount == 1
  }
}
