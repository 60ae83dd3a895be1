/// Bytes written in order: about twice as fast as appending to an array.
///
/// Safety: the output is `storage[0..<count]`, and every write first makes room with `reserve`.
@usableFromInline struct ForwardBuffer: ~Copyable {
  @usableFromInline var storage = UnsafeMutableRawPointer.allocate(byteCount: 1024, alignment: 1)
  @usableFromInline var capacity = 1024
  @usableFromInline var count = 0

  @inlinable deinit { storage.deallocate() }

  func bytes() -> [UInt8] { Array(UnsafeRawBufferPointer(start: storage, count: count)) }

  @inlinable @inline(__always)
  mutating func append(_ character: Unicode.Scalar) {
    append(byte: UInt8(truncatingIfNeeded: character.value))
  }

  @inlinable @inline(__always)
  mutating func append(byte: UInt8) {
    reserve(1).storeBytes(of: byte, as: UInt8.self)
    count &+= 1
  }

  /// Appends the `size` lowest bytes of `word`, lowest first.
  @inlinable @inline(__always)
  mutating func append(word: UInt64, size: Int = 8) {
    reserve(8).storeBytes(of: word.littleEndian, as: UInt64.self)
    count &+= max(0, min(size, 8))
  }

  @inlinable @inline(__always)
  mutating func append(text: StaticString) {
    append(contentsOf: ByteCursor(text.utf8Start, count: text.utf8CodeUnitCount))
  }

  @inlinable @inline(__always)
  mutating func append(contentsOf bytes: ByteCursor) {
    reserve(bytes.remaining).copyMemory(from: bytes.base + bytes.offset, byteCount: bytes.remaining)
    count &+= bytes.remaining
  }

  @inlinable @inline(__always)
  mutating func removeLast(if character: Unicode.Scalar) {
    guard count > 0, storage.load(fromByteOffset: count &- 1, as: UInt8.self) == character.value else {
      return
    }
    count &-= 1
  }

  /// The address of at least `size` free bytes at the end.
  @inlinable @inline(__always)
  mutating func reserve(_ size: Int) -> UnsafeMutableRawPointer {
    if _slowPath(capacity &- count < size) { grow(by: size) }
    return storage + count
  }

  @usableFromInline @inline(never)
  mutating func grow(by size: Int) {
    capacity = grownCapacity(capacity, toFit: count + size)
    let moved = UnsafeMutableRawPointer.allocate(byteCount: capacity, alignment: 1)
    moved.copyMemory(from: storage, byteCount: count)
    storage.deallocate()
    storage = moved
  }
}
