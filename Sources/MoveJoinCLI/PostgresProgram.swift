import EventLoop
import Foundation
import Postgres

/// One of PostgreSQL's own programs, aimed at a database.
struct PostgresProgram {
  private let name: String
  private let path: String
  private let options: ConnectionOptions

  /// Of the server's own version, where that is installed: a later one writes dumps that the server may not load.
  init(_ name: String, for database: Database) async throws {
    let version: Int32 = try await database.query(
      "SELECT current_setting('server_version_num')::integer / 10000"
    )
    .value()
    let searchPath = (ProcessInfo.processInfo.environment["PATH"] ?? "").split(separator: ":").map(
      String.init)
    let folders = ["/usr/lib/postgresql/\(version)/bin", "/usr/pgsql-\(version)/bin"] + searchPath
    guard let path = folders.map({ "\($0)/\(name)" }).first(where: FileManager.default.isExecutableFile)
    else {
      throw CommandFailure("\(name) is not installed. Install postgresql-client-\(version)")
    }
    self.name = name
    self.path = path
    options = ConnectionOptions(url: database.url)
  }

  /// The program words its own errors.
  func run(_ flags: [String], input: FileHandle = .nullDevice, output: FileHandle = .standardError)
    async throws
  {
    let process = Process()
    process.executableURL = URL(filePath: path)
    // Every user of the machine can read a command line.
    var (options, environment) = (options, ProcessInfo.processInfo.environment)
    if let password = options.values.removeValue(forKey: "password") { environment["PGPASSWORD"] = password }
    process.arguments = flags + ["--no-password", "--dbname=target_session_attrs=read-write \(options.text)"]
    process.environment = environment
    (process.standardInput, process.standardOutput) = (input, output)
    // After `sudo -u`, the current folder may be one that cannot be entered.
    process.currentDirectoryURL = URL(filePath: "/")
    let (statuses, ending) = AsyncStream<Int32>.makeStream()
    process.terminationHandler = { ending.yield($0.terminationStatus) }
    // It gets a process group of its own, which Ctrl-C does not reach.
    let stopRequests = signals(SIGTERM, SIGINT)
    try process.run()
    let id = process.processIdentifier
    let stopper = Task { for await _ in stopRequests { kill(id, SIGKILL) } }
    defer {
      stopper.cancel()
      for number in [SIGTERM, SIGINT] { signal(number, SIG_DFL) }
    }
    guard await statuses.first(where: { _ in true }) == 0 else {
      throw CommandFailure("\(name) did not finish, and nothing of its work was kept")
    }
  }
}
