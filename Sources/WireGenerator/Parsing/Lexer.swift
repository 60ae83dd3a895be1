struct Token {
  enum Kind { case word, number, string, symbol, end }

  var kind: Kind
  /// A string's value, without quotes and escapes.
  var text: String
  var position: Position
  /// The comment just above it, and the one after it on its line.
  var leadingComment: [String] = []
  var trailingComment: [String] = []
}

struct Lexer {
  private let bytes: [UInt8]
  private var offset = 0
  private var position: Position
  private var tokens: [Token] = []
  private var comment: [String] = []
  private var commentEndLine = 0

  /// The last token is always `.end`.
  static func tokens(of bytes: [UInt8], file: String) throws(SchemaError) -> [Token] {
    var lexer = Lexer(bytes: bytes, position: Position(file: file, line: 1, column: 1))
    if bytes.starts(with: [0xEF, 0xBB, 0xBF]) { lexer.offset = 3 }
    if bytes.starts(with: [0xFF, 0xFE]) || bytes.starts(with: [0xFE, 0xFF]) || bytes.prefix(2).contains(0) {
      throw SchemaError("the file is UTF-16; save it as UTF-8", at: lexer.position)
    }
    while lexer.tokens.last?.kind != .end { try lexer.step() }
    return lexer.tokens
  }

  private init(bytes: [UInt8], position: Position) { (self.bytes, self.position) = (bytes, position) }

  private func peek(_ ahead: Int = 0) -> Unicode.Scalar? {
    offset + ahead < bytes.count ? Unicode.Scalar(bytes[offset + ahead]) : nil
  }

  private mutating func advance(by count: Int = 1) {
    for _ in 0..<min(count, bytes.count - offset) {
      if peek() == "\n" || (peek() == "\r" && peek(1) != "\n") {
        (position.line, position.column) = (position.line + 1, 1)
      } else if !UTF8.isContinuation(bytes[offset]) {
        position.column += 1
      }
      offset += 1
    }
  }

  private mutating func take(while isIncluded: (Lexer, Unicode.Scalar) -> Bool) -> String {
    let start = offset
    while let next = peek(), isIncluded(self, next) { advance() }
    return String(decoding: bytes[start..<offset], as: UTF8.self)
  }

  private mutating func step() throws(SchemaError) {
    let start = position
    guard let next = peek() else { return add(.end, "", at: start) }
    switch next {
    case " ", "\t"..."\r":
      advance()
    case "/" where peek(1) == "/":
      addComment([String(take { $1 != "\n" && $1 != "\r" }.drop { $0 == "/" })], at: start)
    case "/" where peek(1) == "*":
      advance(by: 2)
      let text = take { $1 != "*" || $0.peek(1) != "/" }
      guard peek() != nil else { throw SchemaError("this comment has no end", at: start) }
      advance(by: 2)
      let lines = text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
      addComment(lines.map { String($0.drop(while: \.isWhitespace).drop { $0 == "*" }) }, at: start)
    case "\"", "'":
      add(.string, try readString(), at: start)
    case _ where next.isDigit || (next == "." && peek(1)?.isDigit == true):
      let text = take { lexer, next in
        next.isWordPart || next == "."
          || ((next == "-" || next == "+") && ["e", "E"].contains(lexer.peek(-1)))
      }
      add(.number, text, at: start)
    case _ where next.isWordPart:
      add(.word, take { $1.isWordPart }, at: start)
    case "!"..."~":
      advance()
      add(.symbol, String(next), at: start)
    default:
      throw SchemaError("unexpected character (byte 0x\(String(next.value, radix: 16)))", at: start)
    }
  }

  private mutating func add(_ kind: Token.Kind, _ text: String, at start: Position) {
    let leading = start.line <= commentEndLine + 1 ? comment : []
    tokens.append(Token(kind: kind, text: text, position: start, leadingComment: leading))
    comment = []
  }

  private mutating func addComment(_ lines: [String], at start: Position) {
    let lines = lines.map { line in
      // A control character could end the Swift comment that this becomes.
      let scalars = line.unicodeScalars.map { $0.value < 0x20 || Character($0).isNewline ? " " : $0 }
      var text = String(String.UnicodeScalarView(scalars.dropFirst(scalars.first == " " ? 1 : 0)))
      while text.last == " " { text.removeLast() }
      return text
    }
    if tokens.last?.position.line == start.line {
      tokens[tokens.count - 1].trailingComment += lines
    } else {
      if start.line > commentEndLine + 1 { comment = [] }
      comment += lines
      commentEndLine = position.line
    }
  }

  private mutating func readString() throws(SchemaError) -> String {
    let (quote, start) = (peek(), position)
    var value: [UInt8] = []
    advance()
    while peek() != quote {
      guard let next = peek(), next != "\n" else { throw SchemaError("this string has no end", at: start) }
      let here = position
      advance()
      guard let part = next == "\\" ? readEscape() : [UInt8(next.value)] else {
        throw SchemaError("invalid escape in a string", at: here)
      }
      value += part
    }
    advance()
    return String(decoding: value, as: UTF8.self)
  }

  private mutating func readEscape() -> [UInt8]? {
    guard let next = peek() else { return nil }
    if next.isDigit { return readDigits(1...3, radix: 8).map { [UInt8(truncatingIfNeeded: $0)] } }
    advance()
    switch next {
    case "x", "X": return readDigits(1...2, radix: 16).map { [UInt8($0)] }
    case "u", "U":
      return readDigits(next == "u" ? 4...4 : 8...8, radix: 16).flatMap(Unicode.Scalar.init).map {
        Array(String($0).utf8)
      }
    case "\\", "'", "\"", "?": return [UInt8(ascii: next)]
    default: return ["a", "b", "t", "n", "v", "f", "r"].firstIndex(of: next).map { [UInt8($0 + 7)] }
    }
  }

  private mutating func readDigits(_ count: ClosedRange<Int>, radix: Int) -> UInt32? {
    let end = offset + count.upperBound
    let digits = take { $0.offset < end && UInt8(String($1), radix: radix) != nil }
    return count.contains(digits.count) ? UInt32(digits, radix: radix) : nil
  }
}

extension Unicode.Scalar {
  fileprivate var isDigit: Bool { ("0"..."9").contains(self) }
  fileprivate var isWordPart: Bool { isDigit || self == "_" || (isASCII && properties.isAlphabetic) }
}
