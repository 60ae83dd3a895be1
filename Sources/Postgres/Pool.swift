import EventLoop

/// One loop's connections for writes, transactions and slow reads. They are opened as they are needed.
final class Pool {
  private let settings: Database.Settings
  private let hosts: Hosts
  private let loop: EventLoop
  private let gate: Gate
  private var contended: [Int64: Gate] = [:]
  private var idle: [Connection] = []
  private var isClosed = false

  init(_ settings: Database.Settings, hosts: Hosts, size: Int, on loop: EventLoop) {
    self.settings = settings
    self.hosts = hosts
    self.loop = loop
    gate = Gate(width: size, patience: settings.statementTimeout, on: loop)
  }

  /// Callers with the same `key` want the same lock. One holds it and one waits for it in the database; the
  /// rest wait here, without a connection.
  func withConnection<Value>(key: Int64?, _ body: (Connection) async throws -> Value) async throws -> Value {
    guard let key else { return try await withConnection(body) }
    let line = contended[key] ?? Gate(width: 2, patience: settings.statementTimeout, on: loop)
    contended[key] = line
    defer { if line.isUnused { contended[key] = nil } }
    return try await line.pass { try await withConnection(body) }
  }

  func load(addedTo other: Database.Load) -> Database.Load {
    Database.Load(
      size: other.size + gate.width, inUse: other.inUse + gate.inside,
      waiting: contended.values.reduce(other.waiting + gate.waiting) { $0 + $1.waiting })
  }

  func close() {
    isClosed = true
    closeIdle()
  }

  private func closeIdle() {
    while let connection = idle.popLast() { connection.close() }
  }

  private func withConnection<Value>(_ body: (Connection) async throws -> Value) async throws -> Value {
    try await gate.pass {
      for connection in idle { connection.closeUnlessPrimary(among: hosts) }
      idle.removeAll { !$0.isOpen }
      let connection =
        if let connection = idle.popLast() { connection } else {
          try await Connection.open(settings, among: hosts, readOnly: false, on: loop)
        }
      defer {
        // The others lead to the same server. If that has gone silent, each would take seconds to find out.
        if !connection.isOpen { closeIdle() }
        if isClosed || connection.isInTransaction { connection.close() } else { idle.append(connection) }
      }
      return try await body(connection)
    }
  }
}
