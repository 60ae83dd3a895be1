/// A message in a body that may hold several: a byte of flags, a big-endian 32-bit length, and the payload.
package struct Frame: Equatable {
  static let compressed: UInt8 = 0x01
  static let connectEnd: UInt8 = 0x02
  static let webTrailers: UInt8 = 0x80

  package var flags: UInt8 = 0
  package var payload: [UInt8]

  package var bytes: [UInt8] {
    var bytes: [UInt8] = []
    bytes.reserveCapacity(5 + payload.count)
    bytes.append(flags)
    withUnsafeBytes(of: UInt32(clamping: payload.count).bigEndian) { bytes += $0 }
    bytes += payload
    return bytes
  }

  /// Removes the first frame from `input`, if all of it is there. The declared length allocates nothing.
  package static func take(from input: inout ArraySlice<UInt8>) -> Frame? {
    guard input.count >= 5, let flags = input.first else { return nil }
    let length = input.dropFirst().prefix(4).reduce(0) { $0 << 8 | Int($1) }
    guard input.count - 5 >= length else { return nil }
    defer { input = input.dropFirst(5 + length) }
    return Frame(flags: flags, payload: Array(input.dropFirst(5).prefix(length)))
  }
}
