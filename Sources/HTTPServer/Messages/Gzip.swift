import CZlib

package enum Gzip {
  package enum Failure: Error { case corrupt, tooLarge }

  /// Anything shorter fits in one packet as it is.
  package static let worthwhileSize = 1024

  /// Returns nil unless compressing saves a tenth.
  package static func shrink(_ input: [UInt8]) -> [UInt8]? {
    guard let size = UInt32(exactly: input.count), size >= worthwhileSize else { return nil }
    // Clearing zlib's tables is most of the cost of a small body, so they are no larger than it needs.
    let windowBits = Int32(min(15, size.bitWidth - size.leadingZeroBitCount))
    var stream = z_stream()
    return withUnsafeMutablePointer(to: &stream) { stream in
      guard czlib_start_gzip(stream, Z_BEST_SPEED, windowBits, windowBits - 7) == Z_OK else { return nil }
      defer { deflateEnd(stream) }
      let room = size - size / 10
      let output = [UInt8](unsafeUninitializedCapacity: Int(room)) { output, count in
        input.withUnsafeBufferPointer { input in
          stream.pointee.next_in = input.baseAddress
          stream.pointee.avail_in = size
          stream.pointee.next_out = output.baseAddress
          stream.pointee.avail_out = room
          count = deflate(stream, Z_FINISH) == Z_STREAM_END ? Int(stream.pointee.total_out) : 0
        }
      }
      // A copy, so that a reply which waits to be read does not keep all of `room`.
      return output.isEmpty ? nil : output.withUnsafeBufferPointer { Array($0) }
    }
  }

  /// Stops as soon as the output passes `limit`. Empty input is an empty body, which clients label gzip too.
  package static func expand(_ input: [UInt8], limit: Int) throws(Failure) -> [UInt8] {
    guard !input.isEmpty else { return [] }
    guard let size = UInt32(exactly: input.count) else { throw .tooLarge }
    let stream = UnsafeMutablePointer<z_stream>.allocate(capacity: 1)
    stream.initialize(to: z_stream())
    defer { stream.deallocate() }
    guard czlib_start_gunzip(stream) == Z_OK else { throw .tooLarge }
    defer { inflateEnd(stream) }

    var output: [UInt8] = []
    let failure: Failure? = input.withUnsafeBufferPointer { input in
      stream.pointee.next_in = input.baseAddress
      stream.pointee.avail_in = size
      return withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 1024) { piece in
        while true {
          stream.pointee.next_out = piece.baseAddress
          stream.pointee.avail_out = UInt32(piece.count)
          let status = inflate(stream, Z_NO_FLUSH)
          guard status == Z_OK || status == Z_STREAM_END else { return .corrupt }
          output += piece.dropLast(Int(stream.pointee.avail_out))
          guard output.count <= limit else { return .tooLarge }
          guard status == Z_STREAM_END else { continue }
          // A gzip body may be several members, one after another.
          if stream.pointee.avail_in == 0 { return nil }
          inflateReset(stream)
        }
      }
    }
    if let failure { throw failure }
    return output
  }
}
