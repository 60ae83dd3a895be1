private let alphabet = Array("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".utf8)

/// Each character's six bits, in the standard and the URL-safe alphabet; 64 for the other bytes.
private let sextets: [UInt8] = {
  var table = [UInt8](repeating: 64, count: 256)
  for (value, character) in alphabet.enumerated() { table[Int(character)] = UInt8(value) }
  (table[Int(UInt8(ascii: "-"))], table[Int(UInt8(ascii: "_"))]) = (62, 63)
  return table
}()

extension ForwardBuffer {
  mutating func append(base64 bytes: [UInt8]) {
    let alphabet = alphabet
    for start in stride(from: 0, to: bytes.count, by: 3) {
      let size = min(3, bytes.count - start)
      var group = 0
      for index in 0..<size { group |= Int(bytes[start + index]) << (16 - 8 * index) }
      for index in 0..<4 {
        append(byte: index <= size ? alphabet[(group >> (18 - 6 * index)) & 63] : UInt8(ascii: "="))
      }
    }
  }
}

extension ByteCursor {
  /// Reads either alphabet, padded or not.
  mutating func readBase64() -> [UInt8]? {
    let sextets = sextets
    var bytes: [UInt8] = []
    bytes.reserveCapacity(remaining / 4 * 3 + 2)
    var (pending, pendingBits) = (0, 0)
    while case let sextet = sextets[Int(peek)], sextet < 64 {
      advance()
      (pending, pendingBits) = ((pending & 0xFF) << 6 | Int(sextet), pendingBits + 6)
      if pendingBits >= 8 {
        pendingBits -= 8
        bytes.append(UInt8(truncatingIfNeeded: pending >> pendingBits))
      }
    }
    guard pendingBits < 6 else { return nil }
    for _ in 0..<pendingBits / 2 { _ = skip("=") }
    return bytes
  }
}
