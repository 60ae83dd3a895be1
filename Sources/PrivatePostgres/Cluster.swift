import EventLoop
import Foundation

/// The files of a private PostgreSQL, and the way to run its programs on them. Every call blocks.
struct Cluster: Sendable {
  let folder: String
  let logPath: String
  private let installation: Installation
  /// PostgreSQL refuses to run as root.
  private let account: (user: uid_t, group: gid_t)?

  /// Creates the cluster, if `dataFolder` has none.
  init(in dataFolder: String) throws {
    let folder = "\(dataFolder)/postgres"
    self.folder = folder
    logPath = "\(dataFolder)/postgres.log"
    let written = try? String(contentsOfFile: "\(folder)/PG_VERSION", encoding: .utf8)
    let version = written.flatMap { Int($0.trimmingCharacters(in: .newlines)) }
    guard let installation = Installation.find(majorVersion: version) else {
      throw PrivatePostgres.Failure(
        version.map {
          "\(folder) was written by PostgreSQL \($0), which is not installed. Install postgresql-\($0), "
            + "or move the data to another version with pg_upgrade"
        } ?? "PostgreSQL 15 or later is not installed. Install it, or give --database-url")
    }
    self.installation = installation
    account =
      geteuid() == 0
      ? (getpwnam("postgres") ?? getpwnam("nobody")).map { ($0.pointee.pw_uid, $0.pointee.pw_gid) } : nil
    if version == nil { try create() }
  }

  /// Starts the server. It shuts down if the calling thread dies, as it does when this process is killed.
  func startServer(settings: [String: String]) throws -> pid_t {
    let memory = min(ProcessInfo.processInfo.physicalMemory / 8, 1 << 30) >> 10
    let standard = [
      "listen_addresses": "", "unix_socket_directories": handedFolder, "shared_buffers": "\(memory)kB",
      "max_connections": "200", "max_wal_size": "4GB",
      // Details and statements would copy people's text into the log.
      "log_error_verbosity": "terse", "log_min_error_statement": "panic", "log_checkpoints": "off",
    ]
    let flags = standard.merging(settings) { $1 }.map { "--\($0)=\($1)" }
    return try start("postgres", flags, on: folder)
  }

  /// The end of the log, for an error message.
  var lastWords: String {
    let log = FileManager.default.contents(atPath: logPath) ?? Data()
    return String(decoding: log.suffix(2000), as: UTF8.self).split(separator: "\n").suffix(3).joined(
      separator: "\n")
  }

  /// Built beside its place and then renamed, so that an interruption leaves no half a cluster.
  private func create() throws {
    let draft = "\(folder).new"
    try? FileManager.default.removeItem(atPath: draft)
    try SystemError.check(mkdir(draft, 0o700), "create \(draft)")
    if let account { try SystemError.check(chown(draft, account.user, account.group), "hand over \(draft)") }
    // Trust is safe: the only way in is a socket in a folder that no one else can enter.
    let flags = [
      "--username=movejoin", "--encoding=UTF8", "--locale=C", "--auth-local=trust", "--auth-host=reject",
    ]
    guard exitStatus(of: try start("initdb", flags, on: draft)) == 0 else {
      throw PrivatePostgres.Failure("initdb failed:\n\(lastWords)")
    }
    try SystemError.check(rename(draft, folder), "create \(folder)")
  }

  private func start(_ program: String, _ flags: [String], on folder: String) throws -> pid_t {
    let handle = try SystemError.check(open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC), "open \(folder)")
    defer { close(handle) }
    try waitUntilUnused(handle)
    let log = try SystemError.check(
      open(logPath, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0o600), "open \(logPath)")
    defer { close(log) }
    let identity = account.map { ["--reuid=\($0.user)", "--regid=\($0.group)", "--clear-groups"] } ?? []
    let command = ["\(installation.folder)/\(program)", "-D", handedFolder] + flags
    return try spawn(["setpriv", "--pdeathsig=INT"] + identity + command, output: log, handing: handle)
  }

  /// Every PostgreSQL process inherits the lock on the folder. Once it is free none is left, whatever their
  /// own lock files say.
  private func waitUntilUnused(_ handle: Int32) throws {
    let deadline = ContinuousClock.now + .seconds(60)
    while flock(handle, LOCK_EX | LOCK_NB) != 0 {
      guard errno == EWOULDBLOCK || errno == EINTR else { throw SystemError("lock \(folder)", code: errno) }
      guard .now < deadline else {
        throw PrivatePostgres.Failure("an earlier PostgreSQL still runs in \(folder)")
      }
      usleep(20_000)
    }
    for stale in ["postmaster.pid", ".s.PGSQL.5432.lock"] { unlinkat(handle, stale, 0) }
  }
}
