import Foundation
import Postgres
import PrivatePostgres
import TestDatabases
import Testing

@Suite struct PrivatePostgresTests {
  @Test func servesOneOwnerAndIsFoundAgainAfterAnOutage() async throws {
    try await withTemporaryFolder { parent in
      let folder = "\(parent)/дані, 'odd' & \(String(repeating: "long", count: 30))"
      var server = try await PrivatePostgres.start(in: folder)
      await #expect(throws: PrivatePostgres.InUse.self) { try await PrivatePostgres.start(in: folder) }
      try await Database.with(.init(url: server.url)) { database async throws in
        try await database.query("CREATE TABLE t AS SELECT 'kept' AS word")
        #expect(try await database.read("SELECT current_setting('listen_addresses')").value() == "")

        await server.stop()
        for call in [database.read, database.query] {
          let error = await #expect(throws: DatabaseError.self) { try await call("SELECT word FROM t") }
          #expect(error?.description.contains("unavailable") == true)
        }
        server = try await PrivatePostgres.start(in: folder)
        for call in [database.read, database.query] {
          #expect(try await call("SELECT word FROM t").value() == "kept")
        }
      }
      await server.stop()
    }
  }

  @Test func aFolderOfAnotherVersionIsExplained() async throws {
    try await withTemporaryFolder { folder in
      try FileManager.default.createDirectory(
        atPath: "\(folder)/postgres", withIntermediateDirectories: false)
      try "11\n".write(toFile: "\(folder)/postgres/PG_VERSION", atomically: true, encoding: .utf8)
      let error = await #expect(throws: PrivatePostgres.Failure.self) {
        try await PrivatePostgres.start(in: folder)
      }
      #expect(error?.description.contains("written by PostgreSQL 11") == true)
    }
  }
}
