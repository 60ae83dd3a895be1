import EventLoop
import Foundation
import Postgres
import PrivatePostgres

/// A file in `pg_dump`'s custom format. It may be a pipe, so it is read only once.
///
/// `pg_restore` can put tables only into the schema that they came from. So it is asked for a script, which
/// is moved to the target's schema on its way to `psql`.
struct BackupFile {
  /// The table of contents comes first, and is far smaller than this.
  private static let headSize = 16 << 20

  private let file: FileHandle
  private let installation: Installation

  init(_ file: FileHandle, readBy installation: Installation) {
    self.file = file
    self.installation = installation
  }

  /// Loads it in one transaction, which commits only if all of the file could be read.
  func load(into target: RestoreTarget, of database: Database) async throws {
    let head = try file.read(upToCount: Self.headSize) ?? Data()
    let source: String = try await database.query("SELECT quote_ident(\(await schema(in: head)))").value()
    let move = SchemaMove(from: source, to: target.schema)

    let psqlInput = Pipe()
    let psqlFlags = ["--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1", "--set=VERBOSITY=terse"]
    let psql = try PostgresProgram("psql", of: installation, psqlFlags, on: database, input: psqlInput)
    let (reader, script) = try read(head, andThen: file, ["--file=-", "--no-owner", "--no-privileges"])
    let statements = psqlInput.fileHandleForWriting
    do {
      let opening = target.exists ? "BEGIN;\n" : "BEGIN; CREATE SCHEMA \(target.schema);\n"
      try statements.write(contentsOf: Data(opening.utf8))
      try await onOwnThread(named: "restore") { try move.copy(script, to: statements) }
      guard await reader.succeeds() else { throw CommandFailure("pg_restore did not finish") }
      try statements.write(contentsOf: Data("COMMIT;\n".utf8))
      try statements.close()
      guard await psql.succeeds() else { throw CommandFailure("psql did not finish") }
    } catch {
      // Whichever program failed has said why. Closing its pipe ends the other.
      try? script.close()
      try? statements.close()
      _ = await (reader.succeeds(), psql.succeeds())
      throw CommandFailure("the restore did not finish, and nothing of it was kept")
    }
  }

  /// The schema that held MoveJoin's tables.
  private func schema(in head: Data) async throws -> String {
    let (lister, output) = try read(head, andThen: nil, ["--list"])
    let list = try await onOwnThread(named: "restore") { try output.readToEnd() ?? Data() }
    guard await lister.succeeds() else {
      throw CommandFailure(
        "the file is not a backup that pg_restore \(installation.majorVersion) can read. It may be cut short or "
          + "damaged. If it is from a later PostgreSQL, install that version's postgresql-client")
    }
    let schemas = String(decoding: list, as: UTF8.self)
      .matches(of: #/\n\d+; \d+ \d+ TABLE (?!DATA )(.+) activity_participants /#).map { String($0.1) }
    guard let schema = schemas.first else {
      throw CommandFailure("the file is another program's backup, so nothing was restored")
    }
    guard schemas.count == 1 else {
      throw CommandFailure(
        "the file holds several MoveJoins, in the schemas \(schemas.joined(separator: " and ")). "
          + "Load it with pg_restore")
    }
    return schema
  }

  /// Starts `pg_restore` on these bytes.
  private func read(_ head: Data, andThen rest: FileHandle?, _ flags: [String]) throws
    -> (program: PostgresProgram, output: FileHandle)
  {
    let input = Pipe()
    let output = Pipe()
    let program = try PostgresProgram(
      "pg_restore", of: installation, ["--format=custom"] + flags, input: input, output: output)
    let feed = input.fileHandleForWriting
    try startThread(named: "restore") {
      // After a failure here, the program finds its input cut short and says so.
      defer { try? feed.close() }
      var chunk: Data? = head
      while let bytes = chunk, !bytes.isEmpty, (try? feed.write(contentsOf: bytes)) != nil {
        chunk = try? rest?.read(upToCount: 1 << 20)
      }
    }
    return (program, output.fileHandleForReading)
  }
}
