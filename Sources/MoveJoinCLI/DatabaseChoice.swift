import EventLoop
import Foundation
import MoveJoinServer
import Postgres
import PrivatePostgres

extension Flag {
  static let databaseURL = Flag(
    "database-url", "URL", help: "The PostgreSQL to use. DATABASE_URL is read too.")
  static let dataFolder = Flag(
    "data-dir", "DIR", help: "Without a URL, where the private PostgreSQL lives (./movejoin-data).")
}

extension Arguments {
  var dataFolder: String { text(.dataFolder) ?? "movejoin-data" }

  /// Nil means the private database. A flag wins over any variable, so --data-dir never reaches a URL's database.
  var databaseURL: String? {
    has(.dataFolder) && !has(.databaseURL) ? nil : text(.databaseURL) ?? environment["DATABASE_URL"]
  }

  /// False where the private database is meant, and has not been created yet.
  var hasDatabase: Bool { databaseURL != nil || PrivatePostgres.exists(in: dataFolder) }

  /// Runs `body` with the database's URL. A private one is started first, and stopped afterwards.
  func withDatabaseURL(_ body: (String) async throws -> Void) async throws {
    if let databaseURL {
      complain("Database: \(try await Destination.of(databaseURL))")
      return try await body(databaseURL)
    }
    let age = PrivatePostgres.exists(in: dataFolder) ? "the" : "a new"
    complain("Database: \(age) private one in \(fullDataFolder)")
    try await withPrivatePostgres(in: dataFolder, body)
  }

  /// For an operator's command, which may also use the private database of a server that is running.
  ///
  /// A dry run creates no private database, nor does a command that has nothing to put into one.
  func withDatabase(mayCreate: Bool = true, _ body: (Database) async throws -> Void) async throws {
    let isDryRun = try takes(.dryRun) && isOn(.dryRun)
    if isDryRun || !mayCreate, !hasDatabase { return try await withThrowawayDatabase(body) }
    do {
      try await withDatabaseURL { try await Database.withoutTimeouts(at: $0, body) }
    } catch let running as PrivatePostgres.InUse {
      try await Database.withoutTimeouts(at: running.url, body)
    }
  }

  /// For a command that needs the latest schema. As in `serve`, only a private database is migrated unasked.
  func withCurrentDatabase(_ body: (Database) async throws -> Void) async throws {
    try await withDatabase { database in
      if databaseURL == nil { try await database.migrator.up() }
      try await Schema.requireCurrent(database)
      try await body(database)
    }
  }

  private var fullDataFolder: String { URL(filePath: dataFolder).standardizedFileURL.path }

  /// Shows what a command would find in a new database, and leaves the data folder alone.
  private func withThrowawayDatabase(_ body: (Database) async throws -> Void) async throws {
    complain("Database: none yet in \(fullDataFolder). This is what a new one would give.")
    let folder = FileManager.default.temporaryDirectory.appending(path: "movejoin-\(UUID())")
    defer { try? FileManager.default.removeItem(at: folder) }
    try await withPrivatePostgres(in: folder.path) { try await Database.withoutTimeouts(at: $0, body) }
  }
}

private func withPrivatePostgres(in folder: String, _ body: (String) async throws -> Void) async throws {
  let postgres = try await PrivatePostgres.start(in: folder)
  do {
    try await body(postgres.url)
  } catch {
    await postgres.stop()
    throw error
  }
  await postgres.stop()
}

extension Database {
  /// It tells the operator whatever it has to wait for.
  var migrator: Migrator {
    get throws {
      var migrator = try Schema.migrator(for: self)
      migrator.reportWait = complain
      return migrator
    }
  }

  static func withoutTimeouts(at url: String, _ body: (Database) async throws -> Void) async throws {
    let loop = try EventLoop(name: "operator")
    let database = Database(Settings(url: url, statementTimeout: nil), loops: [loop])
    // After an error the process exits, which closes the connections.
    try await body(database)
    await database.close()
    loop.stop()
  }
}
