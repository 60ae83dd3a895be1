// Seconds with a unit: "-1.500s".
@_spi(Generated) extension ProtobufDuration {
  public static var jsonForm: JSONForm { .special }

  /// 10,000 years.
  private static var mostSeconds: Int64 { 315_576_000_000 }

  public mutating func readJSON(from reader: inout JSONReader) throws(WireError) {
    (seconds, nanos) = try reader.readText(or: "expected a duration of at most 10,000 years, such as 1.5s") {
      text in
      let isNegative = text.skip("-")
      guard text.peekDigit != nil else { return nil }
      var seconds: Int64 = 0
      while let digit = text.peekDigit {
        seconds = seconds * 10 + Int64(digit)
        guard seconds <= Self.mostSeconds else { return nil }
        text.advance()
      }
      guard let nanos = text.readNanos(), text.skip("s") else { return nil }
      return isNegative ? (-seconds, -nanos) : (seconds, nanos)
    }
  }

  public func writeJSON(to writer: inout JSONWriter) throws(WireError) {
    guard seconds.magnitude <= Self.mostSeconds, nanos.magnitude < 1_000_000_000,
      seconds * Int64(nanos.signum()) >= 0
    else { throw writer.error("duration out of range") }
    writer.output.append(text: seconds < 0 || nanos < 0 ? "\"-" : "\"")
    writer.output.append(decimal: seconds.magnitude)
    writer.output.append(nanos: UInt64(nanos.magnitude))
    writer.output.append(text: "s\"")
  }
}
