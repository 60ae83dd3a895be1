import EventLoop
import Foundation
import MoveJoinServer
import Postgres

extension Command {
  static let backup = Command(
    name: "backup", operands: "FILE", summary: "Write the whole database to a new file, while it serves.",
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
    guard
      arguments.databaseURL != nil
        || FileManager.default.fileExists(atPath: "\(arguments.dataFolder)/postgres")
    else {
      throw CommandFailure("\(arguments.dataFolder) holds no database. Give --data-dir or --database-url")
    }
    try await arguments.withDatabase { database in
      guard try await Schema.isPresent(in: database) else {
        throw CommandFailure("that database holds no MoveJoin, so there is nothing to back up")
      }
      let dump = try await PostgresProgram("pg_dump", for: database)
      let flags = ["--format=custom", "--no-unlogged-table-data"]
      if path == "-" {
        try await dump.run(flags, output: .standardOutput)
      } else {
        try await writeWhole(path) { try await dump.run(flags, output: $0) }
      }
      complain("Backed up \(try await contents(of: database)).")
    }
  }

  static let restore = Command(
    name: "restore", operands: "FILE", summary: "Load a backup into an empty data folder or database.",
    flags: [.databaseURL, .dataFolder]
  ) { arguments in
    let file = try FileHandle(reading: arguments.file())
    try await arguments.withDatabase { database in
      let tables = try await database.query("SELECT FROM pg_tables WHERE schemaname = current_schema()")
      guard tables.isEmpty else {
        throw CommandFailure(
          "the database is not empty, and a restore overwrites nothing. Give a new --data-dir, or the URL of a new database"
        )
      }
      try await PostgresProgram("pg_restore", for: database).run(
        ["--format=custom", "--single-transaction", "--no-owner", "--no-privileges"], input: file)
      guard try await Schema.isPresent(in: database) else {
        throw CommandFailure("the file was restored, but it is another program's backup")
      }
      try await database.query("VACUUM ANALYZE")
      say("Restored \(try await contents(of: database)).")
    }
  }
}

/// Shows at a glance whether it was the right database.
private func contents(of database: Database) async throws -> String {
  try await database.query(
    "SELECT format('%s accounts and %s activities', (SELECT count(*) FROM users), (SELECT count(*) FROM activities))"
  ).value()
}

extension Arguments {
  fileprivate func file() throws(UsageError) -> String {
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
