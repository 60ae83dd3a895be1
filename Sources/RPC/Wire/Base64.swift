/// Base64 as the RPC protocols need it: padded or not, in either alphabet, and in padded pieces.
package enum Base64 {
  private static let alphabet = Array("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".utf8)

  package static func encode(_ bytes: [UInt8], padded: Bool) -> [UInt8] {
    var text: [UInt8] = []
    text.reserveCapacity(bytes.count / 3 * 4 + 4)
    for start in stride(from: 0, to: bytes.count, by: 3) {
      let group = bytes[start...].prefix(3)
      let bits = group.reduce(0) { $0 << 8 | Int($1) } << (24 - 8 * group.count)
      for place in 0...group.count { text.append(alphabet[bits >> (18 - 6 * place) & 63]) }
      if padded { text += repeatElement(UInt8(ascii: "="), count: 3 - group.count) }
    }
    return text
  }

  package static func decode(_ text: [UInt8]) -> [UInt8]? {
    var bytes: [UInt8] = []
    bytes.reserveCapacity(text.count / 4 * 3 + 2)
    for piece in text.lazy.split(separator: UInt8(ascii: "=")) {
      guard piece.count % 4 != 1 else { return nil }
      var (bits, count) = (0, 0)
      for character in piece {
        guard let sextet = sextet(character) else { return nil }
        (bits, count) = ((bits & 0xFF) << 6 | Int(sextet), count + 6)
        guard count >= 8 else { continue }
        count -= 8
        bytes.append(UInt8(truncatingIfNeeded: bits >> count))
      }
    }
    return bytes
  }

  private static func sextet(_ character: UInt8) -> UInt8? {
    switch Unicode.Scalar(character) {
    case "A"..."Z": character - UInt8(ascii: "A")
    case "a"..."z": character - UInt8(ascii: "a") + 26
    case "0"..."9": character - UInt8(ascii: "0") + 52
    case "+", "-": 62
    case "/", "_": 63
    default: nil
    }
  }
}
