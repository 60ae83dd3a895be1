import EmbeddedFiles
package import Postgres

/// The migrations that this program carries.
package enum Schema {
  package struct Behind: Error, CustomStringConvertible {
    let missing: [Migration]

    package var description: String {
      "the database lacks \(missing.count) migration(s), from \(missing.first?.name ?? "") on. "
        + "Run `movejoin migrate up`, or serve with --migrate"
    }
  }

  private static let migrations = Result {
    try Migration.all(in: embeddedFiles(in: "sql").mapValues { String(decoding: $0, as: UTF8.self) })
  }

  package static func migrator(for database: Database) throws -> Migrator {
    Migrator(try migrations.get(), in: database)
  }

  /// A schema that is ahead is fine: migrations add before they remove, so that upgrades can roll.
  package static func requireCurrent(_ database: Database) async throws {
    let missing = try await migrator(for: database).stepsUp()
    guard missing.isEmpty else { throw Behind(missing: missing) }
  }

  /// Whether the database is MoveJoin's, of any version.
  package static func isPresent(in database: Database) async throws -> Bool {
    try await database.query("SELECT to_regclass('activity_participants') IS NOT NULL").value()
  }

  /// Whether the database answers, and has every migration.
  static func isServable(_ database: Database) async -> Bool {
    let latest = try? migrations.get().last?.version
    return (try? await database.read("SELECT FROM schema_migrations WHERE version = \(latest)"))?.isEmpty
      == false
  }
}
