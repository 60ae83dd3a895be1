import EventLoop

/// A gate for each key that is in use. Confined to its loop.
final class Gates<Key: Hashable> {
  private let width: Int
  private let longestWait: Duration?
  private let loop: EventLoop
  private var gates: [Key: Gate] = [:]

  init(width: Int, longestWait: Duration?, on loop: EventLoop) {
    self.width = width
    self.longestWait = longestWait
    self.loop = loop
  }

  var waiting: Int { gates.values.reduce(0) { $0 + $1.waiting } }

  /// Without a key there is no gate to pass.
  func pass<Value>(_ key: Key?, _ body: () async throws -> Value) async throws -> Value {
    guard let key else { return try await body() }
    let gate = gates[key] ?? Gate(width: width, longestWait: longestWait, on: loop)
    gates[key] = gate
    defer { if gate.isUnused { gates[key] = nil } }
    return try await gate.pass(body)
  }
}
