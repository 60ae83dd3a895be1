import Postgres
import TestDatabases
import Testing

private func table(_ version: Int32, up: String? = nil) -> Migration {
  Migration(
    version: version, name: "\(version)_table",
    up: up ?? "CREATE TABLE t\(version) (n int); INSERT INTO t\(version) VALUES (1);",
    down: "DROP TABLE t\(version)")
}

private func tables(in database: Database) async throws -> [String] {
  try await database.read("SELECT tablename::text FROM pg_tables WHERE tablename ~ '^t\\d' ORDER BY 1")
    .values()
}

@Suite struct MigratorTests {
  @Test func goesUpDownAndUpAgain() async throws {
    try await withDatabase { database async throws in
      let migrator = Migrator([table(1), table(2), table(3)], in: database)
      try await migrator.up(to: 2)
      #expect(try await migrator.status().map(\.state) == [.applied, .applied, .pending])
      try await migrator.down(to: 1)
      #expect(try await tables(in: database) == ["t1"])
      try await migrator.up()
      #expect(try await tables(in: database) == ["t1", "t2", "t3"])
      await #expect(throws: MigrationError.self) { try await migrator.up(to: 4) }
    }
  }

  @Test func severalAtOnceApplyEachStepOnce() async throws {
    try await withDatabase { database async throws in
      let migrator = Migrator((1...9).map { table($0) }, in: database)
      let applied = try await withThrowingTaskGroup(of: [Int32].self) { group in
        for _ in 0..<4 {
          group.addTask {
            var mine: [Int32] = []
            try await migrator.up { mine.append($0.version) }
            return mine
          }
        }
        return try await group.reduce([], +)
      }
      #expect(applied.sorted() == Array(1...9))
    }
  }

  @Test func aFailingOneLeavesNothingBehind() async throws {
    try await withDatabase { database async throws in
      let migrator = Migrator([table(1), table(2, up: "CREATE TABLE t2 (); SELECT 1 / 0")], in: database)
      let error = await #expect(throws: MigrationError.self) { try await migrator.up() }
      #expect(error?.description.contains("2_table failed") == true)
      #expect(try await tables(in: database) == ["t1"])
      #expect(try await migrator.status().map(\.state) == [.applied, .pending])
    }
  }

  @Test func anEditedOneIsReportedAndALaterOneIsLeftAlone() async throws {
    try await withDatabase { database async throws in
      try await Migrator([table(1), table(2)], in: database).up()
      let edited = Migrator([table(1, up: "SELECT 1"), table(2), table(3)], in: database)
      #expect(try await edited.status().map(\.state) == [.edited, .applied, .pending])
      let error = await #expect(throws: MigrationError.self) { try await edited.up() }
      #expect(error?.description.contains("1_table was edited") == true)

      let older = Migrator([table(1)], in: database)
      #expect(try await older.status().map(\.state) == [.applied, .unknown])
      try await older.up()
      await #expect(throws: MigrationError.self) { try await older.down(to: 0) }
      #expect(try await tables(in: database) == ["t1", "t2"])
    }
  }

  @Test func filesComeInNumberedPairs() throws {
    let pair = ["01_a.up.sql": "", "01_a.down.sql": ""]
    #expect(try Migration.all(in: pair).map(\.name) == ["01_a"])
    #expect(throws: MigrationError.self) { try Migration.all(in: ["01_a.up.sql": ""]) }
    #expect(throws: MigrationError.self) { try Migration.all(in: ["02_a.up.sql": "", "02_a.down.sql": ""]) }
  }
}
