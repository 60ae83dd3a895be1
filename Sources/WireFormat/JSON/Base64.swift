private let alphabet = Array("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".utf8)

/// Each character's six bits, in the standard and the URL-safe alphabet; 64 for the other bytes.
private let sextets: [UInt8] = {
  var table = [UInt8](repeating: 64, count: 256)
  for (value, character) in alphabet.enumerated() { table[Int(character)] = UInt8(value) }
  table[Int(UInt8(ascii: "-"))] = 62
  table[Int(UInt8(ascii: "_"))] = 63
  return table
}()

/// Base64 outside JSON, as the RPC protocols need it.
package enum Base64 {
  package static func encode(_ bytes: [UInt8], padded: Bool) -> [UInt8] {
    var text = ForwardBuffer()
    text.append(base64: bytes)
    if !padded {
      for _ in 0..<2 { text.removeLast(if: "=") }
    }
    return text.bytes()
  }

  /// Reads either alphabet, padded or not. gRPC-Web sends several padded pieces, one after another.
  package static func decode(_ text: [UInt8]) -> [UInt8]? {
    try? ByteCursor.reading(text) { start in
      var cursor = start
      var bytes: [UInt8] = []
      while !cursor.isAtEnd {
        let pieceStart = cursor.offset
        guard cursor.readBase64(into: &bytes) else { return nil }
        while cursor.skip("=") {}
        if cursor.offset == pieceStart { return nil }
      }
      return bytes
    }
  }
}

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
    var bytes: [UInt8] = []
    bytes.reserveCapacity(remaining / 4 * 3 + 2)
    return readBase64(into: &bytes) ? bytes : nil
  }

  /// Stops after the padding, or at the first byte of neither alphabet. Returns false if a character is left over.
  fileprivate mutating func readBase64(into bytes: inout [UInt8]) -> Bool {
    let sextets = sextets
    var pending = 0
    var pendingBits = 0
    while case let sextet = sextets[Int(peek)], sextet < 64 {
      advance()
      pending = (pending & 0xFF) << 6 | Int(sextet)
      pendingBits += 6
      if pendingBits >= 8 {
        pendingBits -= 8
        bytes.append(UInt8(truncatingIfNeeded: pending >> pendingBits))
      }
    }
    guard pendingBits < 6 else { return false }
    for _ in 0..<pendingBits / 2 { _ = skip("=") }
    return true
  }
}
