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

  /// Leaves out the error's detail, which quotes rows.
  init(result: OpaquePointer) {
    func field(_ letter: Unicode.Scalar) -> String? {
      PQresultErrorField(result, Int32(letter.value)).map { String(cString: $0) }
    }
    let message = field("M") ?? oneLine(PQresultErrorMessage(result))
    switch field("C") {
    // The server is read-only, ended an idle transaction, or has a failing disk.
    case nil, "25006", "25P03", "58030": self = .unavailable(message)
    // A lock or a statement timed out.
    case "55P03", "57014": self = .overloaded(message)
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

  var isDeadlock: Bool {
    if case .refused(let state, _, _) = self { state == "40P01" || state == "40001" } else { false }
  }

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
