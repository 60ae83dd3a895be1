extension ByteCursor {
  /// Splits off the bytes before the next quote, backslash or control character.
  @inline(__always)
  fileprivate mutating func takePlainText() -> ByteCursor {
    let start = offset
    let ones: UInt64 = 0x0101_0101_0101_0101
    while let word = peek(UInt64.self) {
      // Subtracting borrows from the top bit of a byte that is too small. Flipping bit 1 puts the quote
      // right after the control characters, so one test finds both.
      let below = (word ^ ones &* 0x02) &- ones &* 0x21
      let backslashes = (word ^ ones &* 0x5C) &- ones
      let stops = (below | backslashes) & ~word & (ones &* 0x80)
      if stops != 0 {
        advance(by: stops.trailingZeroBitCount >> 3)
        return since(start)
      }
      advance(by: 8)
    }
    while peek >= 0x20, peek != UInt8(ascii: "\""), peek != UInt8(ascii: "\\") { advance() }
    return since(start)
  }

  /// Reads what follows a backslash.
  fileprivate mutating func readEscape() -> Unicode.Scalar? {
    switch next(UInt8.self).map(Unicode.Scalar.init) {
    case "\"": return "\""
    case "\\": return "\\"
    case "/": return "/"
    case "b": return "\u{8}"
    case "f": return "\u{C}"
    case "n": return "\n"
    case "r": return "\r"
    case "t": return "\t"
    case "u":
      guard let first = readCodeUnit() else { return nil }
      guard (0xD800...0xDBFF).contains(first) else { return Unicode.Scalar(first) }
      guard skip(text: "\\u"), let second = readCodeUnit(), (0xDC00...0xDFFF).contains(second) else {
        return nil
      }
      return Unicode.Scalar(0x10000 + (first - 0xD800) << 10 + (second - 0xDC00))
    default: return nil
    }
  }

  private mutating func readCodeUnit() -> UInt32? {
    var unit: UInt32 = 0
    for _ in 0..<4 {
      guard let byte = next(UInt8.self) else { return nil }
      switch Unicode.Scalar(byte) {
      case "0"..."9": unit = unit << 4 | UInt32(byte & 0xF)
      case "a"..."f", "A"..."F": unit = unit << 4 | UInt32(byte & 0xF + 9)
      default: return nil
      }
    }
    return unit
  }
}

extension JSONReader {
  mutating func readString() throws(WireError) -> String {
    try readText(or: "invalid UTF-8") { text in
      defer { text.advance(by: text.remaining) }
      return text.string()
    }
  }

  /// Reads a string and gives its unescaped bytes to `parse`, which must use them all.
  @inline(__always)
  mutating func readText<Value>(
    or cause: StaticString, _ parse: (inout ByteCursor) -> Value?
  ) throws(WireError) -> Value {
    let start = input.offset
    guard input.skip("\"") else { throw error("expected a string") }
    var text = input.takePlainText()
    if input.skip("\"") {
      guard let value = parse(&text), text.isAtEnd else { throw WireError(cause, at: start) }
      return value
    }
    return try ByteCursor.reading(unescape(after: text)) { text throws(WireError) in
      var text = text
      guard let value = parse(&text), text.isAtEnd else { throw WireError(cause, at: start) }
      return value
    }
  }

  private mutating func unescape(after beginning: ByteCursor) throws(WireError) -> [UInt8] {
    var bytes = beginning.bytes()
    while !input.skip("\"") {
      let start = input.offset
      guard input.skip("\\") else { throw error("unescaped control character in a string") }
      guard let scalar = input.readEscape() else { throw WireError("invalid escape in a string", at: start) }
      UTF8.encode(scalar) { bytes.append($0) }
      input.takePlainText().append(to: &bytes)
    }
    return bytes
  }
}

extension JSONWriter {
  mutating func writeString(_ text: String) {
    output.append("\"")
    text.withCursor { text in
      var rest = text
      while true {
        output.append(contentsOf: rest.takePlainText())
        guard let byte = rest.next(UInt8.self) else { return }
        writeEscape(byte)
      }
    }
    output.append("\"")
  }

  private mutating func writeEscape(_ byte: UInt8) {
    switch Unicode.Scalar(byte) {
    case "\"": output.append(text: #"\""#)
    case "\\": output.append(text: #"\\"#)
    case "\n": output.append(text: #"\n"#)
    case "\r": output.append(text: #"\r"#)
    case "\t": output.append(text: #"\t"#)
    default:
      output.append(text: byte < 0x10 ? #"\u000"# : #"\u001"#)
      output.append(byte: byte & 0xF + (byte & 0xF < 10 ? UInt8(ascii: "0") : UInt8(ascii: "a") - 10))
    }
  }
}
