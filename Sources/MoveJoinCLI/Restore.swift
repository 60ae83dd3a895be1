import EventLoop
import Foundation
import Postgres
import PrivatePostgres

extension Command {
  static let restore = Command(
    name: "restore", operands: "FILE", summary: "Load a backup into an empty data folder or database.",
    flags: [.databaseURL, .dataFolder]
  ) { arguments in
    let file = try FileHandle(reading: arguments.file())
    try await arguments.withDatabase { database in
      let target = try await RestoreTarget(in: database)
      let backup = BackupFile(file, readBy: try await Installation.forRestoring(into: database))
      try await backup.load(into: target, of: database)
      await prepareForServing(database)
      say("Restored \(await contents(of: database)).")
    }
  }
}

/// The empty schema in which the server will look for its tables.
struct RestoreTarget {
  /// Quoted, where SQL needs that.
  let schema: String
  let exists: Bool

  init(in database: Database) async throws {
    let tables = try await database.query("SELECT FROM pg_tables WHERE schemaname = current_schema()")
    guard tables.isEmpty else {
      throw CommandFailure(
        "the database is not empty, and a restore overwrites nothing. Give a new --data-dir, or the URL of a new "
          + "database or schema")
    }
    // If no schema on the search path exists yet, the first that it names is to be created.
    let found = try await database.query(
      #"""
      SELECT quote_ident(coalesce(current_schema(), (
          SELECT (parse_ident(entry))[1] FROM string_to_table(current_setting('search_path'), ',') AS entry
          WHERE entry ~ '\w' AND entry !~ '\$user' LIMIT 1), current_user)),
        current_schema() IS NOT NULL,
        coalesce(has_schema_privilege(current_schema(), 'CREATE'), true)
      """#
    ).map { row in
      try (schema: row.next(String.self), exists: row.next(Bool.self), isWritable: row.next(Bool.self))
    }[0]
    guard found.isWritable else {
      throw CommandFailure(
        "this role may not create tables in the schema \(found.schema). As the database's owner, GRANT CREATE on "
          + "it, or give the role its own: CREATE SCHEMA AUTHORIZATION followed by its name")
    }
    schema = found.schema
    exists = found.exists
  }
}

/// Gathers the statistics that plans need. The data is in by now, so a failure here is only a warning.
private func prepareForServing(_ database: Database) async {
  do {
    let tables: [String] = try await database.query(
      "SELECT tablename::text FROM pg_tables WHERE schemaname = current_schema()"
    ).values()
    // Parallel workers need more shared memory than a container has by default.
    for table in tables { try await database.query("VACUUM (ANALYZE, PARALLEL 0) \(identifier: table)") }
  } catch {
    complain(
      "movejoin: warning: the data is restored, but may be slow until you run VACUUM ANALYZE: \(error)")
  }
}
