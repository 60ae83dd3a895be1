import CPostgres
import EventLoop
import Glibc

extension Connection {
  /// Connects on a thread of its own: only libpq's blocking call honours `connect_timeout`, and even the
  /// other one blocks on DNS.
  static func open(_ settings: Database.Settings, among hosts: Hosts, readOnly: Bool, on loop: EventLoop)
    async throws
    -> Connection
  {
    let handle = try await onOwnThread(named: "connect") {
      try hosts.connect { try connect(to: settings.url, hosts: $0) }
    }
    guard PQsetnonblocking(handle.pointer, 1) == 0, PQenterPipelineMode(handle.pointer) == 1 else {
      defer { PQfinish(handle.pointer) }
      throw DatabaseError.unavailable(oneLine(PQerrorMessage(handle.pointer)))
    }
    let replyTimeout = settings.statementTimeout.map { $0 + .seconds(2) }
    let connection = try Connection(owning: handle.pointer, on: loop, replyTimeout: replyTimeout)
    connection.host = hosts.adopt(handle.pointer)
    do {
      _ = try await connection.run([settings.sessionSetup(readOnly: readOnly)])
    } catch {
      connection.close()
      throw error
    }
    return connection
  }
}

struct Handle: @unchecked Sendable { let pointer: OpaquePointer }

private let unreadableURL = DatabaseError.unavailable(
  "its URL cannot be read. Write it as postgres://USER:PASSWORD@HOST:PORT/NAME, percent-encoding any punctuation"
)

/// Blocks until the connection is made.
func connect(to url: String, hosts: [(key: String, value: String)] = []) throws(DatabaseError) -> Handle {
  // libpq's own message would quote the URL, or the part of a password that it took for something else.
  guard let parsed = PQconninfoParse(url, nil) else { throw unreadableURL }
  PQconninfoFree(parsed)
  let afterUser = url.unicodeScalars.drop { $0 != ":" }.dropFirst(3).drop { $0 != "@" && $0 != "/" }
    .dropFirst()
  if url.hasPrefix("postgres"), afterUser.prefix(while: { $0 != "?" }).contains("@") { throw unreadableURL }

  // The URL overrides what comes before it. Of several hosts, only the primary has every acknowledged write.
  let standard: KeyValuePairs = [
    "connect_timeout": "2", "keepalives_idle": "30", "fallback_application_name": "movejoin",
    "target_session_attrs": "read-write", "dbname": url, "client_encoding": "UTF8",
  ]
  let parameters = Array(standard) + hosts
  let names = parameters.map { UnsafePointer(strdup($0.key)) } + [nil]
  let values = parameters.map { UnsafePointer(strdup($0.value)) } + [nil]
  defer { for text in names + values { free(UnsafeMutablePointer(mutating: text)) } }
  guard let handle = PQconnectdbParams(names, values, 1) else { throw .unavailable("out of memory") }
  do {
    try configure(handle)
  } catch {
    PQfinish(handle)
    throw error
  }
  return Handle(pointer: handle)
}

private func configure(_ handle: OpaquePointer) throws(DatabaseError) {
  guard PQstatus(handle) == CONNECTION_OK else { throw .unavailable(oneLine(PQerrorMessage(handle))) }
  let encoding = oneLine(PQparameterStatus(handle, "server_encoding"))
  guard encoding == "UTF8" else {
    throw .unavailable(
      "its encoding is \(encoding). Create it with: createdb --encoding UTF8 --template template0")
  }
  guard PQserverVersion(handle) >= 150_000 else { throw .unavailable("it is older than PostgreSQL 15") }
  PQsetNoticeReceiver(handle, { _, _ in }, nil)
}

extension Database.Settings {
  /// What each session starts with. A server's statements touch few rows, by index, so their plans are
  /// made once and held to that kind, whatever the statistics said at the time.
  fileprivate func sessionSetup(readOnly: Bool) -> SQL {
    let limit = statementTimeout.map { Int($0 / .milliseconds(1)) } ?? 0
    let readLimit = min(limit, Int(ReadPipeline.longestRead / .milliseconds(1)))
    let isBulk = statementTimeout == nil
    let session: KeyValuePairs = [
      "statement_timeout": "\(readOnly ? readLimit : limit)", "lock_timeout": "\(limit / 2)",
      "idle_in_transaction_session_timeout": "\(limit)",
      "plan_cache_mode": isBulk ? "auto" : "force_generic_plan",
      "enable_seqscan": "\(isBulk)", "enable_hashjoin": "\(isBulk)", "enable_mergejoin": "\(isBulk)",
      "jit": "off", "max_parallel_workers_per_gather": "0", "random_page_cost": "1.1", "timezone": "UTC",
      "default_transaction_isolation": "read committed", "default_transaction_read_only": "\(readOnly)",
    ]
    return """
      SELECT set_config(name, value, false)
      FROM unnest(\(session.map(\.key)), \(session.map(\.value))) AS setting (name, value)
      """
  }
}
