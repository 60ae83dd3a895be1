import EventLoop
import Foundation
import MoveJoinServer
import Postgres
import PrivatePostgres

extension Command {
  static let backup = Command(
    name: "backup", operands: "FILE", summary: "Write all of MoveJoin's data to a new file, while it serves.",
    flags: [.databaseURL, .dataFolder]
  ) { arguments in
    let path = try arguments.file()
    guard path != "-" || isatty(STDOUT_FILENO) == 0 else {
      throw UsageError("a backup is not text: redirect it, or name a file")
    }
    guard !FileManager.default.fileExists(atPath: path) else {
      throw CommandFailure("\(path) exists already. Give another name, or remove it first")
    }
    // Otherwise a mistyped folder would get a new, empty database, and a backup of that.
    guard arguments.hasDatabase else {
      throw CommandFailure("\(arguments.dataFolder) holds no database. Give --data-dir or --database-url")
    }
    try await arguments.withDatabase { database in
      guard try await Schema.isPresent(in: database) else {
        throw CommandFailure("that database holds no MoveJoin, so there is nothing to back up")
      }
      if path == "-" {
        try await dump(database, to: .standardOutput)
      } else {
        // Newer versions only append to their standard output, and so would write the table of contents twice.
        try await writeWhole(path) { try await dump(database, to: $0, flags: ["--file=/dev/stdout"]) }
      }
      complain("Backed up \(await contents(of: database)).")
    }
  }
}

private func dump(_ database: Database, to file: FileHandle, flags: [String] = []) async throws {
  let installation = try await Installation.forDumping(database)
  let flags = try await flags + ["--format=custom", "--no-unlogged-table-data"] + selection(in: database)
  let program = try PostgresProgram("pg_dump", of: installation, flags, on: database, output: file)
  guard await program.succeeds() else {
    throw CommandFailure("pg_dump did not finish, so there is no backup")
  }
}

/// The flags that make `pg_dump` leave out what belongs to other programs in the same database.
///
/// Where MoveJoin has a schema of its own, that is every other schema. In `public`, its tables may depend on an
/// operator's extensions and triggers elsewhere, so only what this role cannot read is left out.
private func selection(in database: Database) async throws -> [String] {
  let schema: String = try await database.query(
    "SELECT relnamespace::regnamespace::text FROM pg_class WHERE oid = 'activity_participants'::regclass"
  ).value()
  let otherSchemas: [String] = try await database.query(
    """
    SELECT DISTINCT quote_ident(nspname) FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE quote_ident(nspname) NOT IN (\(schema), 'information_schema') AND nspname !~ '^pg_'
      AND (\(schema != "public") OR NOT has_schema_privilege(relnamespace, 'USAGE')
        OR relkind IN ('r', 'p', 'm', 'S') AND NOT has_table_privilege(pg_class.oid, 'SELECT'))
    ORDER BY 1
    """
  ).values()
  // A table that a later release added is not known by name, but it has the same owner as the rest.
  let closedTables: [String] = try await database.query(
    """
    SELECT format('%s.%I', relnamespace::regnamespace, relname) FROM pg_class
    WHERE relnamespace = \(schema)::regnamespace AND relkind IN ('r', 'p', 'm', 'S')
      AND NOT has_table_privilege(oid, 'SELECT') AND relname <> ALL(\(database.migrator.tables))
      AND relowner <> (SELECT relowner FROM pg_class WHERE oid = 'activity_participants'::regclass)
    ORDER BY 1
    """
  ).values()

  let leftOut = otherSchemas.map { "the schema \($0)" } + closedTables
  if !leftOut.isEmpty { complain("Left out, as not MoveJoin's: \(leftOut.joined(separator: ", ")).") }
  let schemas = schema == "public" ? otherSchemas.map { "--exclude-schema=\($0)" } : ["--schema=\(schema)"]
  return schemas + closedTables.map { "--exclude-table=\($0)" }
}

/// Shows at a glance whether it was the right database. The work is done by now, so this must not fail it.
func contents(of database: Database) async -> String {
  let counts: String? = try? await database.query(
    "SELECT format('%s accounts and %s activities', (SELECT count(*) FROM users), (SELECT count(*) FROM activities))"
  ).value()
  return counts ?? "the database"
}

extension Arguments {
  /// The operand of `backup` and `restore`.
  func file() throws(UsageError) -> String {
    guard operands.count == 1 else { throw UsageError("name one file, or - for a pipe") }
    return operands[0]
  }
}

/// The file appears only once it is complete and on the disk, and only its owner can read it.
private func writeWhole(_ path: String, _ write: (FileHandle) async throws -> Void) async throws {
  let draft = "\(path).\(getpid()).partial"
  let descriptor = try SystemError.check(
    open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600), "write \(path)")
  defer { unlink(draft) }
  let file = FileHandle(fileDescriptor: descriptor, closeOnDealloc: true)
  try await write(file)
  try file.synchronize()
  try SystemError.check(rename(draft, path), "write \(path)")
}
