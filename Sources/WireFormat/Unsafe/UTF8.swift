// Safety: `string()` trusts these verdicts. The one step back stays within the bytes just accepted.
extension ByteCursor {
  private static var highBits: UInt64 { 0x8080_8080_8080_8080 }

  var isASCII: Bool {
    var rest = self
    while let word = rest.next(UInt64.self) {
      if word & Self.highBits != 0 { return false }
    }
    if let word = rest.peekPadded { return word & Self.highBits == 0 }
    while let byte = rest.next(UInt8.self) {
      if byte >= 0x80 { return false }
    }
    return true
  }

  /// Whether the remaining bytes are well-formed UTF-8, by table 3-7 of the Unicode Standard.
  var isUTF8: Bool {
    var rest = self
    while true {
      rest.skipShortSequences()
      guard let lead = rest.next(UInt8.self) else { return true }
      guard lead < 0x80 || rest.skipSequence(after: lead) else { return false }
    }
  }

  /// Steps over ASCII and two-byte sequences (Latin, Greek, Cyrillic), eight bytes at a time.
  @inline(__always)
  private mutating func skipShortSequences() {
    var carry: UInt64 = 0
    @inline(__always) func accepts(_ word: UInt64) -> Bool {
      // Each mask has the top bit set in the bytes that it describes.
      let high = word & Self.highBits
      let leads = high & (word << 1)
      let longLeads = leads & (word << 2)
      let overlongLeads = leads & ~((word & 0x1E1E_1E1E_1E1E_1E1E) &+ 0x7F7F_7F7F_7F7F_7F7F)
      let misplacedContinuations = (high ^ leads) ^ (leads << 8 | carry)
      guard longLeads | overlongLeads | misplacedContinuations == 0 else { return false }
      carry = leads >> 56
      return true
    }
    while let word = peek(UInt64.self), accepts(word) { advance(by: 8) }
    if remaining < 8, let word = peekPadded, accepts(word) { advance(by: 8) }
    // The last word ended with a lead: leave its sequence to the caller.
    if carry != 0 { offset &-= 1 }
  }

  @inline(__always)
  private mutating func skipSequence(after lead: UInt8) -> Bool {
    switch lead {
    case 0xC2...0xDF: skip(in: 0x80...0xBF)
    case 0xE0: skip(in: 0xA0...0xBF) && skip(in: 0x80...0xBF)
    case 0xED: skip(in: 0x80...0x9F) && skip(in: 0x80...0xBF)
    case 0xE1...0xEF: skip(in: 0x80...0xBF) && skip(in: 0x80...0xBF)
    case 0xF0: skip(in: 0x90...0xBF) && skip(in: 0x80...0xBF) && skip(in: 0x80...0xBF)
    case 0xF1...0xF3: skip(in: 0x80...0xBF) && skip(in: 0x80...0xBF) && skip(in: 0x80...0xBF)
    case 0xF4: skip(in: 0x80...0x8F) && skip(in: 0x80...0xBF) && skip(in: 0x80...0xBF)
    default: false
    }
  }

  @inline(__always)
  private mutating func skip(in range: ClosedRange<UInt8>) -> Bool {
    next(UInt8.self).map(range.contains) ?? false
  }
}
