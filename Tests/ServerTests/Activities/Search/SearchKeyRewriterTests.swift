import MoveJoinClient
import MoveJoinCore
import MoveJoinModels
import Postgres
import TestDatabases
import Testing

@testable import MoveJoinServer

@Suite struct SearchKeyRewriterTests {
  /// A database with sample data and no server, so that only the test rewrites.
  private func withSamples(_ body: (Database) async throws -> Void) async throws {
    try await withFreshDatabase { url in
      try await Database.with(.init(url: url, statementTimeout: nil)) { database in
        try await Schema.migrator(for: database).up()
        try await Demo.fill(database, activities: 300)
        try await body(database)
      }
    }
  }

  /// Edits a title as the first release does.
  private func writeOldTitle(_ title: String, of id: Int, in database: Database) async throws {
    let words = Set(title.searchWords).sorted().map { " \($0)" }.joined()
    try await database.query(
      "UPDATE activities SET title = \(title), description = '', venue = '', words = \(words) WHERE activity_id = \(id)"
    )
  }

  private func ids(withWord word: String, in database: Database) async throws -> [Int] {
    try await database.query("SELECT activity_id FROM activities WHERE words LIKE \("% \(word)%") ORDER BY 1")
      .values()
  }

  @Test func onlyRowsWhoseWordsChangeAreWritten() async throws {
    try await withSamples { database in
      #expect(try await database.query("SELECT FROM refold_queue").isEmpty)
      try await writeOldTitle("Séance d'escalade", of: 1, in: database)
      try await writeOldTitle("Let's run", of: 2, in: database)
      try await writeOldTitle("L'escalade", of: 300, in: database)
      // This is how the migration leaves the rows that were there before it.
      try await database.query("DELETE FROM refold_queue WHERE row_key = 300")
      try await database.query("UPDATE refold_scan SET ids_left = 12000")
      let versions: SQL = "SELECT xmin::text FROM activities ORDER BY activity_id"
      let before: [String] = try await database.query(versions).values()

      try await SearchKeyRewriter(database: database).runDue()
      let after: [String] = try await database.query(versions).values()
      #expect(before.indices.filter { before[$0] != after[$0] } == [0, 299])
      #expect(try await ids(withWord: "escalade", in: database) == [1, 300])
      #expect(try await database.query("SELECT FROM refold_queue").isEmpty)
    }
  }

  @Test func aLockedRowIsLeftForTheNextRun() async throws {
    try await withSamples { database in
      for id in 1...2 { try await writeOldTitle("d'escalade", of: id, in: database) }
      try await database.transaction { transaction in
        try await transaction.query("SELECT FROM activities WHERE activity_id = 1 FOR NO KEY UPDATE")
        try await SearchKeyRewriter(database: database).runDue()
      }
      #expect(try await ids(withWord: "escalade", in: database) == [2])
      try await SearchKeyRewriter(database: database).runDue()
      #expect(try await ids(withWord: "escalade", in: database) == [1, 2])
    }
  }

  /// The triggers have a rule of their own, in SQL, for the texts that need no look.
  @Test func whatTheTriggersPassOverFoldsAlikeInBothReleases() async throws {
    try await withSamples { database in
      let passedOver: [String] = try await database.query(
        """
        SELECT typed FROM generate_series(1, 65535) AS code, unnest('{м%sяч,d%sor,%s}'::text[]) AS pattern,
          format(pattern, CASE WHEN code NOT BETWEEN 55296 AND 57343 THEN chr(code) END) AS typed
        WHERE code NOT BETWEEN 55296 AND 57343 AND NOT may_need_refolding(typed)
        """
      ).values()
      #expect(passedOver.count > 700)
      for text in passedOver {
        #expect(SearchText.indexed(text) == Set(text.searchWords).sorted().map { " \($0)" }.joined())
      }
    }
  }
}
