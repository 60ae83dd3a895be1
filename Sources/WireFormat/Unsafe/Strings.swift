// Making strings is most of the cost of decoding, so there are two ways: the fastest that the system has,
// and one for iOS before 26 and macOS before 26.
//
// Safety: both read only the cursor's own bytes, and `UTF8Span(unchecked:)` only sees what `isUTF8` passed.
extension ByteCursor {
  /// The remaining bytes as text, or nil if they are not UTF-8.
  @usableFromInline func string() -> String? {
    guard #available(iOS 26, macOS 26, tvOS 26, watchOS 26, visionOS 26, *) else { return portableString() }
    let isASCII = isASCII
    guard isASCII || isUTF8 else { return nil }
    let buffer = buffer
    return String(copying: UTF8Span(unchecked: buffer.span, isKnownASCII: isASCII))
  }

  func portableString() -> String? {
    // Decoding repairs faults, so the input was valid exactly if it comes through unchanged. The length
    // alone would not do: a four-byte sequence cut to three is repaired to three bytes.
    var text = String(decoding: buffer, as: UTF8.self)
    let isUnchanged = text.withUTF8 { copy in
      copy.count == remaining
        && copy.baseAddress.map { sameBytes($0, base + offset, count: remaining) } ?? true
    }
    return isUnchanged ? text : nil
  }

  private var buffer: UnsafeBufferPointer<UInt8> {
    UnsafeBufferPointer(start: (base + offset).assumingMemoryBound(to: UInt8.self), count: remaining)
  }
}

extension String {
  /// Lends the string's UTF-8 to `body`, without copying a native string.
  @inlinable @inline(__always)
  func withCursor(_ body: (ByteCursor) -> Void) {
    func lend(_ buffer: UnsafeBufferPointer<UInt8>) {
      if let base = buffer.baseAddress { body(ByteCursor(base, count: buffer.count)) }
    }
    if utf8.withContiguousStorageIfAvailable(lend) == nil { Array(utf8).withUnsafeBufferPointer(lend) }
  }
}

extension ByteCursor {
  @inlinable init(_ base: UnsafeRawPointer, count: Int) {
    self.base = base
    self.limit = count
  }
}
