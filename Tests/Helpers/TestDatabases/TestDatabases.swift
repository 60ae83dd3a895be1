package import EventLoop
import Foundation
package import Postgres
import PrivatePostgres

/// Two loops that all tests share.
package let testLoops = (0..<2).compactMap { _ in try? EventLoop(name: "test") }

/// A folder that `body` has to itself.
package func withTemporaryFolder<Value>(_ body: (String) async throws -> Value) async throws -> Value {
  let folder = NSTemporaryDirectory() + "movejoin-\(UUID().uuidString.prefix(8))"
  try FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: true)
  defer { try? FileManager.default.removeItem(atPath: folder) }
  return try await body(folder)
}

/// Creates a database on the throwaway server, and returns its name and URL.
package func createDatabase(from template: String = "template0") async throws -> (name: String, url: String) {
  let (server, administrator) = try await shared.value
  let name = "test_" + UUID().uuidString.lowercased().prefix(8)
  try await administrator.query("CREATE DATABASE \(identifier: name) TEMPLATE \(identifier: template)")
  return (name, "\(server.url)&dbname=\(name)")
}

/// Runs `body` with a database of its own. Only a few tests hold one at a time, as connections are limited.
package func withFreshDatabase<Value>(
  from template: String = "template0", _ body: (_ url: String) async throws -> Value
) async throws -> Value {
  await seats.take()
  defer { seats.giveBack() }
  return try await body(try await createDatabase(from: template).url)
}

extension Database {
  /// Runs `body` with connections that are closed afterwards.
  package static func with<Value>(_ settings: Settings, _ body: (Database) async throws -> Value) async throws
    -> Value
  {
    let database = Database(settings, loops: testLoops)
    do {
      let value = try await body(database)
      await database.close()
      return value
    } catch {
      await database.close()
      throw error
    }
  }
}

/// Its folder is in `TMPDIR`, which scripts/test removes. The server ends with this process.
private let shared = Task {
  let server = try await PrivatePostgres.start(
    in: NSTemporaryDirectory() + "movejoin-tests-\(getpid())",
    settings: [
      "fsync": "off", "max_connections": "400", "deadlock_timeout": "100ms", "shared_buffers": "256MB",
    ])
  return (server, Database(.init(url: server.url, statementTimeout: nil), loops: testLoops))
}

private let seats = Seats()

private final class Seats: Sendable {
  private let state = Locked<(free: Int, waiting: [CheckedContinuation<Void, Never>])>((4, []))

  func take() async {
    await withCheckedContinuation { continuation in
      state.withLock { state in
        guard state.free > 0 else { return state.waiting.append(continuation) }
        state.free -= 1
        continuation.resume()
      }
    }
  }

  func giveBack() {
    state.withLock { if $0.waiting.isEmpty { $0.free += 1 } else { $0.waiting.removeFirst().resume() } }
  }
}
