import CPostgres
import EventLoop

/// One libpq connection in pipeline mode, confined to its loop. It lives until it is closed.
final class Connection {
  enum Outcome {
    case rows(Rows)
    case failed(DatabaseError)
    /// An earlier statement failed, so PostgreSQL passed over all up to the next sync.
    case skipped
  }

  /// A reply that is still to come.
  private enum Awaited {
    case preparation(SQL.Shape)
    case statement((Outcome) -> Void)
    case sync((DatabaseError?) -> Void)
  }

  private var handle: OpaquePointer?
  private let loop: EventLoop
  private var watch: Watch?
  private var awaited: ArraySlice<Awaited> = []
  private var statementNames: [SQL.Shape: String] = [:]
  private var preparedCount = 0
  /// Belongs to the statement that follows.
  private var preparationError: DatabaseError?
  private let replyTimeout: Duration?
  private var watchdog: LoopTimer?
  private var lastProgress: ContinuousClock.Instant
  private var closure = DatabaseError.unavailable("the connection is closed")

  /// Its server's place among the `Hosts`.
  var host = 0

  var isOpen: Bool { handle != nil }
  var isInTransaction: Bool { isOpen && PQtransactionStatus(handle) != PQTRANS_IDLE }

  /// A server that owes a reply and is silent for `replyTimeout` counts as gone.
  init(owning handle: OpaquePointer, on loop: EventLoop, replyTimeout: Duration?) throws {
    self.handle = handle
    self.loop = loop
    self.replyTimeout = replyTimeout
    lastProgress = loop.now
    watch = try loop.watch(PQsocket(handle), for: .readable) { self.handleEvent($0) }
  }

  deinit { PQfinish(handle) }

  /// Runs statements in one round trip and returns each one's rows, or throws the first error.
  func run(_ statements: [SQL]) async throws -> [Rows] {
    let (results, error) = await attempt(statements)
    if let error { throw error }
    return results
  }

  /// Like `run`, and also gives the rows of the statements before the one that failed.
  func attempt(_ statements: [SQL]) async -> (results: [Rows], error: DatabaseError?) {
    await withCheckedContinuation { continuation in
      var results: [Rows] = []
      var firstError: DatabaseError?
      for statement in statements {
        submit(statement) { outcome in
          if case .rows(let rows) = outcome { results.append(rows) }
          if case .failed(let error) = outcome { firstError = firstError ?? error }
        }
      }
      // An implicit transaction commits at the sync, and can still fail there.
      sync { error in
        continuation.resume(returning: (results, firstError ?? error))
      }
    }
  }

  /// Runs one statement as a transaction of its own.
  func query(_ statement: SQL) async throws -> Rows {
    do {
      return try await run([statement])[0]
    } catch let error as DatabaseError where error.isStaleStatement {
      return try await run([statement])[0]
    }
  }

  /// Buffers a statement until the next `sync`.
  func submit(_ statement: SQL, then completion: @escaping (Outcome) -> Void) {
    guard let handle else { return completion(.failed(closure)) }
    var name: String?
    if let shape = statement.shape { name = statementNames[shape] ?? prepare(statement, shape) }
    expect(.statement(completion))
    if !statement.send(on: handle, preparedAs: name) { closeOnLibraryError() }
  }

  /// Sends what is buffered, and ends the implicit transaction that it runs in.
  func sync(then completion: @escaping (DatabaseError?) -> Void) {
    guard let handle else { return completion(closure) }
    expect(.sync(completion))
    guard PQpipelineSync(handle) == 1 else { return closeOnLibraryError() }
    flush()
  }

  func closeUnlessPrimary(among hosts: Hosts) {
    if host != hosts.primary { close(.unavailable("another server has become the primary")) }
  }

  /// Fails whatever is under way.
  func close(_ error: DatabaseError = .unavailable("the connection was closed")) {
    guard isOpen else { return }
    watch?.cancel()
    watchdog?.cancel()
    watch = nil
    watchdog = nil
    closure = error
    PQfinish(handle)
    handle = nil
    while let next = awaited.popFirst() {
      if case .statement(let completion) = next { completion(.failed(error)) }
      if case .sync(let completion) = next { completion(error) }
    }
  }

  private func prepare(_ statement: SQL, _ shape: SQL.Shape) -> String {
    preparedCount += 1
    let name = "s\(preparedCount)"
    let types = statement.parameterTypes
    // If this fails, so does sending the statement.
    PQsendPrepare(handle, name, statement.text, Int32(types.count), types)
    statementNames[shape] = name
    expect(.preparation(shape))
    return name
  }

  private func expect(_ reply: Awaited) {
    if awaited.isEmpty { lastProgress = loop.now }
    awaited.append(reply)
    if watchdog == nil { closeIfSilent() }
  }

  private func closeIfSilent() {
    watchdog = nil
    guard let replyTimeout, !awaited.isEmpty else { return }
    let left = replyTimeout - (loop.now - lastProgress)
    guard left > .zero else { return close(.unavailable("it has not answered for \(replyTimeout)")) }
    watchdog = loop.schedule(after: left) { self.closeIfSilent() }
  }

  private func flush() {
    let status = PQflush(handle)
    guard status >= 0 else { return closeOnLibraryError() }
    watch?.interest = status == 0 ? .readable : [.readable, .writable]
    // Writing to a full socket makes libpq read, and the loop would not hear of that input again.
    deliverReplies()
  }

  private func handleEvent(_ readiness: Readiness) {
    guard PQconsumeInput(handle) == 1 else { return closeOnLibraryError() }
    if readiness.contains(.writable) { flush() } else { deliverReplies() }
  }

  /// libpq may read only a part of a TLS record. OpenSSL keeps the rest, so the socket never signals it.
  private var hasDecryptedInput: Bool {
    guard let session = PQsslStruct(handle, "OpenSSL") else { return false }
    return SSL_pending(OpaquePointer(session)) > 0
  }

  private func deliverReplies() {
    while hasDecryptedInput {
      guard PQconsumeInput(handle) == 1 else { return closeOnLibraryError() }
    }
    while !awaited.isEmpty, PQisBusy(handle) == 0 {
      guard PQstatus(handle) == CONNECTION_OK else { return closeOnLibraryError() }
      // Null only separates one statement's results from the next one's.
      guard let result = PQgetResult(handle) else { continue }
      lastProgress = loop.now
      deliver(result)
    }
  }

  private func deliver(_ result: OpaquePointer) {
    let rows = Rows(owning: result)
    let status = PQresultStatus(result)
    let error =
      status == PGRES_FATAL_ERROR ? withExtendedLifetime(rows) { DatabaseError(result: result) } : nil
    // After a failover the server may be alive but read-only: only a new connection finds the primary.
    if case .unavailable = error, let error { return close(error) }
    // Whatever made one statement stale has probably reached others too.
    if error?.isStaleStatement == true { statementNames = [:] }
    switch awaited.popFirst() {
    case .preparation(let shape):
      if status != PGRES_COMMAND_OK { statementNames[shape] = nil }
      preparationError = error
    case .statement(let completion):
      let error = preparationError ?? error
      preparationError = nil
      completion(error.map { .failed($0) } ?? (status == PGRES_PIPELINE_ABORTED ? .skipped : .rows(rows)))
    case .sync(let completion):
      guard let error else { return completion(nil) }
      awaited.insert(.sync { _ in completion(error) }, at: awaited.startIndex)
    case nil: break
    }
  }

  private func closeOnLibraryError() { close(.unavailable(oneLine(PQerrorMessage(handle)))) }
}
