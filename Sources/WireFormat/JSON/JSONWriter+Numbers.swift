extension JSONWriter {
  @inlinable @inline(__always)
  mutating func writeInteger(_ value: some FixedWidthInteger) {
    if value < 0 { output.append("-") }
    output.append(decimal: UInt64(truncatingIfNeeded: value.magnitude))
  }

  mutating func writeDouble(_ value: Double) {
    // Most doubles in an API are short decimals. With at most 15 digits, one that reads back as the same
    // double is the only such, and so the shortest.
    let size = value.magnitude
    guard size >= 0.001, size < 1e7, case let scaled = UInt64(size * 1e8 + 0.5), Double(scaled) / 1e8 == size
    else { return writeShortest(value) }
    if value < 0 { output.append("-") }
    output.append(decimal: scaled / 100_000_000)
    let fraction = eightDigits(scaled % 100_000_000)
    guard fraction != 0 else { return }
    output.append(".")
    output.append(word: fraction | zeroCharacters, size: 8 - fraction.leadingZeroBitCount / 8)
  }

  /// The shortest text that reads back as the same value.
  mutating func writeShortest(_ value: some FloatingPoint & CustomStringConvertible) {
    if value.isNaN { return output.append(text: #""NaN""#) }
    if value.isInfinite { return output.append(text: value < 0 ? #""-Infinity""# : #""Infinity""#) }
    let text = value.description
    // Some readers take "-0" for the integer, and lose the sign.
    let isWhole = text.utf8.reversed().starts(with: "0.".utf8) && text != "-0.0"
    (isWhole ? String(text.dropLast(2)) : text).withCursor { output.append(contentsOf: $0) }
  }
}

extension ForwardBuffer {
  @usableFromInline mutating func append(decimal value: UInt64) {
    guard value < 100_000_000 else {
      append(decimal: value / 100_000_000)
      return append(decimal: value % 100_000_000, width: 8)
    }
    let digits = eightDigits(value)
    let padding = min(digits.trailingZeroBitCount / 8, 7)
    append(word: (digits | zeroCharacters) &>> UInt64(truncatingIfNeeded: padding &* 8), size: 8 &- padding)
  }

  /// Appends exactly `width` digits, from 1 to 8, of a value that has no more.
  @inline(__always)
  mutating func append(decimal value: UInt64, width: Int) {
    append(word: (eightDigits(value) | zeroCharacters) >> (64 - width * 8), size: width)
  }
}

private var zeroCharacters: UInt64 { 0x3030_3030_3030_3030 }

/// The digits of a value below 10^8, one in each byte, the first digit lowest. Each step splits all lanes at
/// once, dividing by multiplication.
@inline(__always)
func eightDigits(_ value: UInt64) -> UInt64 {
  let fours = value / 10_000 | (value % 10_000) << 32
  let hundreds = ((fours &* 10_486) >> 20) & 0x0000_007F_0000_007F
  let twos = hundreds | (fours &- hundreds &* 100) << 16
  let tens = ((twos &* 103) >> 10) & 0x000F_000F_000F_000F
  return tens | (twos &- tens &* 10) << 8
}
