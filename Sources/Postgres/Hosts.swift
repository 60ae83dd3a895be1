import CPostgres
import Synchronization

/// The hosts of a URL, and which of them was the primary when last seen.
///
/// libpq tries them in order each time, so after a failover every new connection would first wait for a
/// silent host. Old connections to that one would each take seconds to find it gone.
final class Hosts: Sendable {
  /// By keyword, where the URL gives more than one value.
  private let lists: [String: [String]]
  private let latest = Atomic(0)
  private let firstToTry = Atomic(0)

  var primary: Int { latest.load(ordering: .relaxed) }

  init(url: String) {
    lists = ConnectionOptions(url: url).values.filter { ["host", "hostaddr", "port"].contains($0.key) }
      .mapValues { $0.split(separator: ",", omittingEmptySubsequences: false).map(String.init) }
      .filter { $0.value.count > 1 }
  }

  /// Gives `attempt` libpq's parameters, with the primary first.
  ///
  /// libpq gives up at a host that accepts and then hangs up, as a proxy for a dead server does. So after a
  /// failure the next attempt starts one further on.
  func connect<Value>(_ attempt: ([(key: String, value: String)]) throws -> Value) rethrows -> Value {
    let first = firstToTry.load(ordering: .relaxed)
    do {
      return try attempt(lists.map { ($0, ($1.dropFirst(first) + $1.prefix(first)).joined(separator: ",")) })
    } catch {
      let next = (first + 1) % (lists.first?.value.count ?? 1)
      _ = firstToTry.compareExchange(expected: first, desired: next, ordering: .relaxed)
      throw error
    }
  }

  /// Takes a new connection's host for the primary, and returns its place in the URL.
  func adopt(_ handle: OpaquePointer) -> Int {
    let reached = ["host": PQhost(handle), "hostaddr": PQhostaddr(handle), "port": PQport(handle)]
      .compactMapValues { $0.map { String(cString: $0) } }
    let place = lists.first?.value.indices.first { place in
      lists.allSatisfy { ["", reached[$0]].contains($1.dropFirst(place).first) }
    }
    latest.store(place ?? 0, ordering: .relaxed)
    firstToTry.store(place ?? 0, ordering: .relaxed)
    return place ?? 0
  }
}
