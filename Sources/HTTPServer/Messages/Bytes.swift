import Glibc

/// Borrowed bytes, valid only during the call that is given them.
typealias Bytes = UnsafeBufferPointer<UInt8>

extension Bytes {
  init(_ start: UnsafeRawPointer?, count: Int) {
    self.init(start: start?.assumingMemoryBound(to: UInt8.self), count: start == nil ? 0 : count)
  }

  init(cString: UnsafePointer<CChar>?) { self.init(cString, count: cString.map { strlen($0) } ?? 0) }

  init(literal: StaticString) { self.init(start: literal.utf8Start, count: literal.utf8CodeUnitCount) }

  var text: String { String(decoding: self, as: UTF8.self) }

  func equals(_ other: Bytes) -> Bool {
    guard count == other.count else { return false }
    guard let baseAddress, let start = other.baseAddress else { return true }
    return memcmp(baseAddress, start, count) == 0
  }

  func equals(_ literal: StaticString) -> Bool { equals(Bytes(literal: literal)) }
}

extension String {
  func withBytes<Result>(_ body: (Bytes) -> Result) -> Result {
    var copy = self
    return copy.withUTF8(body)
  }
}

extension UInt8 {
  var isBlank: Bool { self == 0x20 || self == 0x09 }

  var lowercased: UInt8 { self &- 0x41 < 26 ? self | 0x20 : self }

  /// Whether a header's value may not hold it.
  var isControl: Bool { self < 0x20 && self != 0x09 || self == 0x7F }

  /// Whether a method or a header's name may hold it (RFC 9110, section 5.6.2).
  var isToken: Bool {
    switch Unicode.Scalar(self) {
    case "a"..."z", "A"..."Z", "0"..."9": true
    case "-", "!", "#", "$", "%", "&", "'", "*", "+", ".", "^", "_", "`", "|", "~": true
    default: false
    }
  }

  var hexValue: UInt8? {
    switch Unicode.Scalar(self) {
    case "0"..."9": self - 0x30
    case "a"..."f", "A"..."F": (self | 0x20) - 0x57
    default: nil
    }
  }
}
