import EventLoop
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

  /// Runs `body` with the database's URL. A private one is started first, and stopped afterwards.
  func withDatabaseURL(_ body: (String) async throws -> Void) async throws {
    if let databaseURL { return try await body(databaseURL) }
    let postgres = try await PrivatePostgres.start(in: dataFolder)
    do {
      try await body(postgres.url)
    } catch {
      await postgres.stop()
      throw error
    }
    await postgres.stop()
  }

  /// For an operator's command, which may also use the private database of a server that is running.
  func withDatabase(_ body: (Database) async throws -> Void) async throws {
    do {
      try await withDatabaseURL { try await Database.withoutTimeouts(at: $0, body) }
    } catch let running as PrivatePostgres.InUse {
      try await Database.withoutTimeouts(at: running.url, body)
    }
  }

  /// For a command that needs the latest schema. As in `serve`, only a private database is migrated unasked.
  func withCurrentDatabase(_ body: (Database) async throws -> Void) async throws {
    try await withDatabase { database in
      if databaseURL == nil { try await Schema.migrator(for: database).up() }
      try await Schema.requireCurrent(database)
      try await body(database)
    }
  }
}

extension Database {
  static func withoutTimeouts(at url: String, _ body: (Database) async throws -> Void) async throws {
    let loop = try EventLoop(name: "operator")
    let database = Database(Settings(url: url, statementTimeout: nil), loops: [loop])
    // After an error the process exits, which closes the connections.
    try await body(database)
    await database.close()
    loop.stop()
  }
}
