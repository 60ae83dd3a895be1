import CPostgres

package enum DatabaseError: Error, CustomStringConvertible {
  /// There is no connection, or it was lost. A commit that was under way may or may not have happened.
  case unavailable(String)
  /// A queue was full, or a lock or statement took too long. Nothing was changed.
  case overloaded(String)
  /// PostgreSQL has no room on its disk. Reads may still work.
  case diskFull(String)
  /// PostgreSQL refused a statement. `state` is its SQLSTATE.
  case refused(state: String, message: String, constraint: String?)
  /// A reply was not what the code expects.
  case unexpected(String)

  private static let lockTimeout = "a statement reached its lock timeout"
  private static let unknownStatement = "26000"

  static let sharedSession = unavailable(
    "it is behind a pooler in transaction or statement mode, which loses a session's settings and prepared "
      + "statements. Connect to PostgreSQL directly, or set PgBouncer's pool_mode to session")

  /// Leaves out the error's detail, which quotes rows.
  init(result: OpaquePointer) {
    func field(_ letter: Unicode.Scalar) -> String? {
      PQresultErrorField(result, Int32(letter.value)).map { String(cString: $0) }
    }
    let message = field("M") ?? oneLine(PQresultErrorMessage(result))
    switch field("C") {
    // The server is read-only, ended an idle transaction, or has a failing disk.
    case nil, "25006", "25P03", "58030": self = .unavailable(message)
    case "55P03": self = .overloaded(Self.lockTimeout)
    // A statement timed out.
    case "57014": self = .overloaded(message)
    // A column has changed its type. This connection's copy of a trigger will keep failing, so it must go.
    case "42804" where field("R")?.hasPrefix("plpgsql_") == true: self = .unavailable(message)
    // Another client has used this session, and has left a prepared statement in it.
    case "42P05": self = .sharedSession
    // A column has changed its type, so the statement is as good as gone.
    case "0A000" where field("R") == "RevalidateCachedQuery":
      self = .refused(state: Self.unknownStatement, message: message, constraint: nil)
    case "53100": self = .diskFull(message)
    // The rest of class 53 is a lack of memory, file descriptors or another resource.
    case let state? where state.hasPrefix("53"): self = .overloaded(message)
    case let state? where state.hasPrefix("08") || state.hasPrefix("57P"): self = .unavailable(message)
    case let state?: self = .refused(state: state, message: message, constraint: field("n"))
    }
  }

  /// The constraint that a statement broke.
  package var constraint: String? {
    if case .refused(_, _, let constraint) = self { constraint } else { nil }
  }

  /// The SQLSTATE of a statement that was refused.
  var state: String? {
    if case .refused(let state, _, _) = self { state } else { nil }
  }

  var isDeadlock: Bool { state == "40P01" || state == "40001" }

  var isLockTimeout: Bool {
    if case .overloaded(Self.lockTimeout) = self { true } else { false }
  }

  /// A prepared statement could not be used, and nothing of it ran. The next attempt prepares it again.
  var isStaleStatement: Bool { state == Self.unknownStatement }

  /// The transaction was rolled back for no fault of its own.
  var isWorthRepeating: Bool { isDeadlock || isStaleStatement }

  package var description: String {
    switch self {
    case .unavailable(let cause): "the database is unavailable: \(cause)"
    case .overloaded(let cause): "the database is overloaded: \(cause)"
    case .diskFull(let cause): "the database's disk is full: \(cause)"
    case .refused(let state, let message, _): "the database refused a statement: \(message) (\(state))"
    case .unexpected(let cause): "unexpected reply from the database: \(cause)"
    }
  }
}

func oneLine(_ message: UnsafePointer<CChar>?) -> String {
  message.map { String(cString: $0) }?.split(whereSeparator: \.isWhitespace).joined(separator: " ") ?? ""
}
