/// A statement, or a part of one. Interpolation binds parameters: `"... WHERE city_id = \(id)"` sends `$1`.
///
/// Only literals become SQL text, so nothing that a user typed ever can.
@usableFromInline
package struct SQL: ExpressibleByStringInterpolation, StringInterpolationProtocol, Sendable {
  /// A piece holds no reference, so a list of them is copied and freed as plain bytes.
  enum Piece {
    case literal(StaticString)
    /// `length` is nil for NULL.
    case parameter(type: UInt32, length: Int?)
    /// The next of `identifiers`.
    case identifier
  }

  @usableFromInline package typealias StringLiteralType = StaticString
  @usableFromInline package typealias StringInterpolation = SQL

  private(set) var pieces: [Piece] = []
  /// Every parameter, end to end.
  private(set) var parameterBytes: [UInt8] = []
  private var identifiers: [String] = []

  @usableFromInline package init(stringLiteral text: StaticString) { pieces = [.literal(text)] }
  @usableFromInline package init(stringInterpolation: SQL) { self = stringInterpolation }

  @usableFromInline package init(literalCapacity: Int, interpolationCount: Int) {
    // Parts bring pieces of their own.
    pieces.reserveCapacity(8 * interpolationCount)
  }

  @usableFromInline package mutating func appendLiteral(_ text: StaticString) {
    pieces.append(.literal(text))
  }

  @inlinable
  package mutating func appendInterpolation<Value: SQLValue>(_ value: Value?) {
    appendParameter(of: Value.sqlType, isNull: value == nil) { value?.appendSQLBytes(to: &$0) }
  }

  @usableFromInline
  mutating func appendParameter(of type: SQLType, isNull: Bool, write: (inout [UInt8]) -> Void) {
    if parameterBytes.isEmpty { parameterBytes.reserveCapacity(64) }
    let start = parameterBytes.count
    write(&parameterBytes)
    pieces.append(.parameter(type: type.number, length: isNull ? nil : parameterBytes.count - start))
  }

  /// Inserts a part, with its parameters.
  package mutating func appendInterpolation(sql part: SQL) { self += part }

  /// Inserts a quoted name, where PostgreSQL takes no parameter.
  package mutating func appendInterpolation(identifier name: String) {
    pieces.append(.identifier)
    identifiers.append(name)
  }

  package static func += (statement: inout SQL, part: SQL) {
    statement.pieces += part.pieces
    if !part.parameterBytes.isEmpty { statement.parameterBytes += part.parameterBytes }
    if !part.identifiers.isEmpty { statement.identifiers += part.identifiers }
  }

  /// The text as PostgreSQL sees it.
  package var text: String {
    var parameters = 0
    var names = identifiers[...]
    return pieces.reduce(into: "") { text, piece in
      switch piece {
      case .literal(let literal): text += literal.description
      case .identifier:
        let name = names.removeFirst()
        text += "\"" + String(name.unicodeScalars.flatMap { $0 == "\"" ? "\"\"" : String($0) }) + "\""
      case .parameter:
        parameters += 1
        text += "$\(parameters)"
      }
    }
  }

  /// Tells statements apart without reading their text: a literal has one address, far above any type's
  /// number. Nil if the text was put together at run time.
  var shape: Shape? {
    var words: [UInt] = []
    words.reserveCapacity(pieces.count)
    for piece in pieces {
      switch piece {
      case .literal(let literal) where literal.hasPointerRepresentation:
        words.append(UInt(bitPattern: literal.utf8Start))
      case .parameter(let type, _): words.append(UInt(type))
      case .literal, .identifier: return nil
      }
    }
    return Shape(words: words)
  }

  struct Shape: Hashable {
    let words: [UInt]
    func hash(into hasher: inout Hasher) { hasher.combine(words.reduce(0) { $0 &* 31 &+ $1 }) }
  }
}
