import CPostgres
import EventLoop
import Foundation

/// A PostgreSQL server in a data folder, for this process alone. It is restarted if it dies.
package final class PrivatePostgres: Sendable {
  package struct Failure: Error, CustomStringConvertible {
    package let description: String
    init(_ description: String) { self.description = description }
  }

  /// Another process runs the folder's server, which answers at `url`.
  package struct InUse: Error, CustomStringConvertible {
    package let url: String
    package let description: String
  }

  private struct State {
    var server: pid_t?
    var hasServed = false
    var isStopping = false
    var end: (any Error)??
  }

  package let url: String
  private let ownership: Int32
  private let state = Locked(State())

  /// Whether a database has been created in this data folder.
  package static func exists(in dataFolder: String) -> Bool {
    // A folder that this user may not enter counts, so that opening it reports the true cause.
    access("\(dataFolder)/postgres", F_OK) == 0 || errno == EACCES
  }

  /// Returns once the server takes connections. `settings` are PostgreSQL's own.
  package static func start(in dataFolder: String, settings: [String: String] = [:]) async throws
    -> PrivatePostgres
  {
    try await onOwnThread(named: "postgres-start") {
      try PrivatePostgres(in: URL(filePath: dataFolder).standardizedFileURL.path, settings: settings)
    }
  }

  private init(in dataFolder: String, settings: [String: String]) throws {
    do {
      try FileManager.default.createDirectory(
        atPath: dataFolder, withIntermediateDirectories: true, attributes: [.posixPermissions: 0o700])
    } catch {
      throw Failure("cannot create the data folder \(dataFolder): \(error.localizedDescription)")
    }
    let lock = try SystemError.check(
      open("\(dataFolder)/lock", O_RDWR | O_CREAT | O_CLOEXEC, 0o600), "write in \(dataFolder)")
    url = try Self.url(of: dataFolder)
    guard flock(lock, LOCK_EX | LOCK_NB) == 0 else {
      close(lock)
      throw InUse(
        url: url,
        description:
          "the data folder \(dataFolder) is in use by another movejoin. Stop that one, or give another --data-dir"
      )
    }
    ownership = lock
    let cluster = try Cluster(in: dataFolder)
    try startThread(named: "postgres") { [state] in Self.supervise(cluster, settings, state) }
    while PQping(url) != PQPING_OK {
      if let end = state.withLock({ $0.end }) {
        throw end ?? Failure("PostgreSQL did not start:\n\(cluster.lastWords)")
      }
      usleep(10_000)
    }
    state.withLock { $0.hasServed = true }
  }

  deinit { close(ownership) }

  /// Shuts the server down cleanly, and frees the folder.
  package func stop() async {
    state.withLock { state in
      state.isStopping = true
      if let server = state.server { kill(server, SIGINT) }
    }
    _ = try? await onOwnThread(named: "postgres-stop") { [state] in
      while state.withLock({ $0.end == nil }) { usleep(10_000) }
    }
    flock(ownership, LOCK_UN)
  }

  private static func supervise(_ cluster: Cluster, _ settings: [String: String], _ state: Locked<State>) {
    var failure: (any Error)?
    repeat {
      do {
        let server = try cluster.startServer(settings: settings)
        state.withLock { if $0.isStopping { kill(server, SIGINT) } else { $0.server = server } }
        _ = exitStatus(of: server)
      } catch {
        failure = error
      }
      state.withLock { $0.server = nil }
    } while state.withLock({ $0.hasServed && !$0.isStopping }) && sleep(1) == 0
    state.withLock { [failure] in $0.end = .some(failure) }
  }

  private static func url(of dataFolder: String) throws -> String {
    var path = dataFolder
    // A socket's path is short, and libpq reads a comma as a list. The descriptor stays open for good.
    if path.utf8.count > 80 || path.contains(",") {
      let handle = try SystemError.check(open(path, O_RDONLY | O_CLOEXEC), "open \(path)")
      path = "/proc/\(getpid())/fd/\(handle)"
    }
    let plain = CharacterSet(charactersIn: "/._-").union(.alphanumerics)
    let host = "\(path)/postgres".addingPercentEncoding(withAllowedCharacters: plain) ?? path
    return "postgresql:///postgres?user=movejoin&port=5432&host=\(host)"
  }
}
