import CPostgres
import EventLoop

/// Where a URL leads. A command looks before it does anything else there.
package struct Destination: Sendable, CustomStringConvertible {
  /// Names the database, the host and the role. It holds no password.
  package let description: String

  /// Connects, and refuses a pooler that does not give each connection a session of its own.
  package static func of(_ url: String) async throws -> Destination {
    try await onOwnThread(named: "connect") {
      let handle = try connect(to: url).pointer
      defer { PQfinish(handle) }
      try requireOwnSession(handle, at: url)
      let place = "\(oneLine(PQhost(handle))):\(oneLine(PQport(handle)))"
      return Destination(description: "\(oneLine(PQdb(handle))) at \(place), as \(oneLine(PQuser(handle)))")
    }
  }
}

/// This prepares and sets nothing, since either would be left behind for a pooler's other clients.
private func requireOwnSession(_ handle: OpaquePointer, at url: String) throws {
  let session = try sessionID(of: handle)
  // A pooler makes up the id that it gives on connecting.
  if session == String(PQbackendPID(handle)) { return }

  // A pooler that shares sessions either deals them out in turn, or gives the last one used to the next client.
  guard try sessionID(of: handle) == session else { throw DatabaseError.sharedSession }
  let other = try connect(to: url).pointer
  defer { PQfinish(other) }
  guard try sessionID(of: other) != session, try sessionID(of: handle) == session else {
    throw DatabaseError.sharedSession
  }
}

private func sessionID(of handle: OpaquePointer) throws -> String {
  let result = PQexec(handle, "SELECT pg_backend_pid()")
  defer { PQclear(result) }
  guard PQresultStatus(result) == PGRES_TUPLES_OK else {
    throw DatabaseError.unavailable(oneLine(PQerrorMessage(handle)))
  }
  return oneLine(PQgetvalue(result, 0, 0))
}
