/// Reads JSON straight into messages, with no tree in between. A value is read from its first byte:
/// whatever precedes it steps over the white space.
@_spi(Generated) public struct JSONReader {
  @usableFromInline var input: ByteCursor
  @usableFromInline var depth = 0
  @usableFromInline var budget: AllocationBudget
  let ignoresUnknownFields: Bool
  let anyTypes: [any Message.Type]

  init(
    _ input: ByteCursor, ignoresUnknownFields: Bool, anyTypes: [any Message.Type], budget: AllocationBudget
  ) {
    self.input = input
    self.ignoresUnknownFields = ignoresUnknownFields
    self.anyTypes = anyTypes
    self.budget = budget
  }

  mutating func readDocument(into message: inout some Message) throws(WireError) {
    _ = input.skip(text: "\u{FEFF}")
    if input.skip(text: "{\0") || [0xFFFE, 0xFEFF].contains(input.peek(UInt16.self)) {
      throw WireError("expected UTF-8, not UTF-16", at: 0)
    }
    skipSpace()
    try message.readJSON(from: &self)
    skipSpace()
    guard input.isAtEnd else { throw error("more text after the end of the JSON value") }
  }

  @usableFromInline @inline(never)
  func error(_ cause: StaticString) -> WireError {
    WireError(input.isAtEnd ? "the JSON ends too early" : cause, at: input.offset)
  }

  @inlinable @inline(__always)
  mutating func skipSpace() {
    while input.peek <= 0x20, input.skip(" ") || input.skip("\n") || input.skip("\r") || input.skip("\t") {}
  }

  @inlinable @inline(__always)
  mutating func skipNull() -> Bool { input.peek == UInt8(ascii: "n") && input.skip(text: "null") }

  /// Enters an object, and says whether it has a member.
  @usableFromInline mutating func openObject() throws(WireError) -> Bool {
    try open("{", "}", or: "expected an object")
  }

  /// Enters an array, and says whether it has an element.
  @usableFromInline mutating func openArray() throws(WireError) -> Bool {
    try open("[", "]", or: "expected an array")
  }

  @inline(__always)
  private mutating func open(
    _ opening: Unicode.Scalar, _ closing: Unicode.Scalar, or cause: StaticString
  ) throws(WireError) -> Bool {
    guard depth < nestingLimit else { throw error("nested more than 100 deep") }
    guard input.skip(opening) else { throw error(cause) }
    skipSpace()
    if input.skip(closing) { return false }
    depth &+= 1
    return true
  }

  /// After a value: steps over a comma and returns true, or leaves the object or array.
  @inlinable @inline(__always)
  mutating func hasMore(before closing: Unicode.Scalar) throws(WireError) -> Bool {
    skipSpace()
    if input.skip(",") {
      skipSpace()
      return true
    }
    guard input.skip(closing) else {
      throw error(
        closing == "}" ? "expected a comma or a closing brace" : "expected a comma or a closing bracket")
    }
    depth &-= 1
    return false
  }

  @inlinable @inline(__always)
  mutating func skipColon() throws(WireError) {
    skipSpace()
    guard input.skip(":") else { throw error("expected a colon") }
    skipSpace()
  }

  /// Steps over any value, checking that it is JSON.
  mutating func skipValue() throws(WireError) {
    switch Unicode.Scalar(input.peek) {
    case "{":
      guard try openObject() else { return }
      repeat {
        _ = try readString()
        try skipColon()
        try skipValue()
      } while try hasMore(before: "}")
    case "[":
      guard try openArray() else { return }
      repeat { try skipValue() } while try hasMore(before: "]")
    case "\"":
      _ = try readString()
    default:
      if skipNull() || input.skip(text: "true") || input.skip(text: "false") { return }
      guard JSONNumber(reading: &input) != nil else { throw error("expected a JSON value") }
    }
  }
}
