/// Recursive descent over one file's tokens. This file has the small pieces; the statements are beside it.
struct Parser {
  private let tokens: [Token]
  private var index = 0

  init(_ bytes: [UInt8], file: String) throws(SchemaError) {
    tokens = try Lexer.tokens(of: bytes, file: file)
  }

  var next: Token { peek(0) }
  var previous: Token { tokens[max(0, index - 1)] }

  func peek(_ ahead: Int) -> Token { tokens[min(index + ahead, tokens.count - 1)] }

  func sees(_ text: String) -> Bool { next.kind != .string && next.text == text }

  mutating func accept(_ text: String) -> Bool {
    guard sees(text) else { return false }
    index += 1
    return true
  }

  mutating func expect(_ text: String) throws(SchemaError) {
    guard accept(text) else { throw expected("\"\(text)\"") }
  }

  mutating func take(_ kind: Token.Kind, _ what: String) throws(SchemaError) -> String {
    guard next.kind == kind else { throw expected(what) }
    index += 1
    return previous.text
  }

  func expected(_ what: String) -> SchemaError {
    let found =
      next.kind == .end ? "the end of the file" : next.kind == .string ? "a string" : "\"\(next.text)\""
    return SchemaError("expected \(what), found \(found)", at: next.position)
  }

  /// Adjacent literals join into one.
  mutating func string(_ what: String) throws(SchemaError) -> String {
    var text = try take(.string, what)
    while next.kind == .string { text += try take(.string, what) }
    return text
  }

  mutating func dottedName(_ what: String) throws(SchemaError) -> String {
    var name = try take(.word, what)
    while accept(".") { name += "." + (try take(.word, "a name")) }
    return name
  }

  mutating func type() throws(SchemaError) -> TypeReference {
    let position = next.position
    let name = (accept(".") ? "." : "") + (try dottedName("a type"))
    return Scalar(rawValue: name).map(TypeReference.scalar) ?? .unresolved(name, position)
  }

  mutating func integer(_ what: String, in range: ClosedRange<Int>) throws(SchemaError) -> Int {
    let position = next.position
    let sign = accept("-") ? -1 : 1
    let text = try take(.number, what).lowercased()
    let (digits, radix) =
      text.hasPrefix("0x") ? (text.dropFirst(2), 16) : (text[...], text.first == "0" ? 8 : 10)
    guard let size = UInt32(digits, radix: radix), range.contains(sign * Int(size)) else {
      throw SchemaError(
        "\(what) must be an integer from \(range.lowerBound) to \(range.upperBound)", at: position)
    }
    return sign * Int(size)
  }

  /// Reads a name. `first` is the statement's first token, which has its comment.
  mutating func declaration(_ what: String, in scope: String, from first: Token) throws(SchemaError)
    -> Declaration
  {
    let position = next.position
    let name = try take(.word, what)
    return Declaration(
      name: name, fullName: qualified(name, in: scope), position: position, comment: first.leadingComment)
  }

  /// Reads the ";" or "{" that ends a declaration's head, and the comment after it.
  mutating func finish(_ declaration: inout Declaration, with symbol: String) throws(SchemaError) {
    try expect(symbol)
    let lines = (declaration.comment + previous.trailingComment).drop(while: \.isEmpty)
    declaration.comment = lines.reversed().drop(while: \.isEmpty).reversed()
  }

  /// Whether a block has another statement. Reads its closing brace if not.
  mutating func hasStatement() throws(SchemaError) -> Bool {
    while accept(";") {}
    guard next.kind != .end else { throw expected("\"}\"") }
    return !accept("}")
  }

  /// Steps over braces and all that is in them.
  mutating func skipBlock() throws(SchemaError) {
    try expect("{")
    var depth = 1
    while depth > 0 {
      guard next.kind != .end else { throw expected("\"}\"") }
      depth += sees("{") ? 1 : sees("}") ? -1 : 0
      index += 1
    }
  }

  /// Reads what follows `option`.
  mutating func optionStatement() throws(SchemaError) -> Option {
    let option = try option()
    try expect(";")
    return option
  }

  mutating func bracketedOptions() throws(SchemaError) -> [Option] {
    guard accept("[") else { return [] }
    var options: [Option] = []
    repeat { options.append(try option()) } while accept(",")
    try expect("]")
    return options
  }

  private mutating func option() throws(SchemaError) -> Option {
    var option = Option(name: "", value: "", isQuoted: false, position: next.position)
    repeat {
      if !option.name.isEmpty { option.name += "." }
      if accept("(") {
        option.name += "(\(try type().name))"
        try expect(")")
      } else {
        option.name += try take(.word, "an option's name")
      }
    } while accept(".")
    try expect("=")
    if sees("{") {
      try skipBlock()
    } else if next.kind == .string {
      (option.value, option.isQuoted) = (try string("a value"), true)
    } else {
      option.value = (accept("-") ? "-" : "") + (try take(next.kind == .number ? .number : .word, "a value"))
    }
    return option
  }

  /// Reads what follows `reserved`.
  mutating func reserve(in reserved: inout Reserved, within bounds: ClosedRange<Int>) throws(SchemaError) {
    let isNames = next.kind == .string
    repeat {
      if isNames {
        reserved.names.append(try string("a quoted name"))
        continue
      }
      let first = try integer("a reserved number", in: bounds)
      let rest = first...bounds.upperBound
      let last =
        !accept("to") ? first : accept("max") ? rest.upperBound : try integer("a range's end", in: rest)
      reserved.numbers.append(first...last)
    } while accept(",")
    try expect(";")
  }
}
