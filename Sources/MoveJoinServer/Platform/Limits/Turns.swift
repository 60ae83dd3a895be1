import EventLoop
import Postgres

/// Lets each network have only a few pieces of some costly work under way. The rest of its calls wait their turn.
final class Turns: Sendable {
  private struct Line {
    var running = 0
    var waiting: [CheckedContinuation<Void, Never>] = []
  }

  private let width: Int
  private let lines = Locked<[UInt128: Line]>([:])

  init(atOnce width: Int) { self.width = width }

  /// Takes a turn of the current claimant's network. Where IP addresses are not told apart, there is no line.
  func forNetwork<Value>(_ work: () async throws -> Value) async throws -> Value {
    guard let network = Claimant.current?.network else { return try await work() }
    return try await take(inLine: network, work)
  }

  /// Takes a turn in one line that all callers share.
  func forAnyone<Value>(_ work: () async throws -> Value) async throws -> Value {
    try await take(inLine: 0, work)
  }

  private func take<Value>(inLine key: UInt128, _ work: () async throws -> Value) async throws -> Value {
    await withCheckedContinuation { continuation in
      lines.withLock { lines in
        guard lines[key, default: Line()].running < width else {
          return lines[key, default: Line()].waiting.append(continuation)
        }
        lines[key, default: Line()].running += 1
        continuation.resume()
      }
    }
    defer { leave(key) }
    // Whoever has hung up while waiting gets no work done.
    try Task.checkCancellation()
    return try await work()
  }

  private func leave(_ key: UInt128) {
    lines.withLock { lines in
      guard var line = lines.removeValue(forKey: key) else { return }
      if line.waiting.isEmpty { line.running -= 1 } else { line.waiting.removeFirst().resume() }
      if line.running > 0 { lines[key] = line }
    }
  }
}
