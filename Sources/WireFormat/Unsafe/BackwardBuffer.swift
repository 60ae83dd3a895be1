/// Bytes written from the last to the first, so that a length is known by the time it has to be written.
///
/// Safety: the output is `storage[free..<capacity]`, and every write first makes room with `claim`.
@usableFromInline struct BackwardBuffer: ~Copyable {
  @usableFromInline var storage = UnsafeMutableRawPointer.allocate(byteCount: 1024, alignment: 1)
  @usableFromInline var capacity = 1024
  @usableFromInline var free = 1024

  @inlinable deinit { storage.deallocate() }

  @inlinable var count: Int { capacity &- free }

  func bytes() -> [UInt8] { Array(UnsafeRawBufferPointer(start: storage + free, count: count)) }

  @inlinable @inline(__always)
  mutating func prepend<Word: FixedWidthInteger & BitwiseCopyable>(_ word: Word) {
    claim(MemoryLayout<Word>.size).storeBytes(of: word.littleEndian, as: Word.self)
  }

  @inlinable @inline(__always)
  mutating func prepend(varint value: UInt64) {
    if value < 0x80 { return prepend(UInt8(truncatingIfNeeded: value)) }
    if value < 0x4000 { return prepend(UInt16(truncatingIfNeeded: value & 0x7F | 0x80 | (value >> 7) << 8)) }
    prepend(longVarint: value)
  }

  @usableFromInline mutating func prepend(longVarint value: UInt64) {
    let size = (70 &- (value | 1).leadingZeroBitCount) / 7
    let start = claim(size)
    var rest = value
    for index in 0..<size &- 1 {
      start.storeBytes(of: UInt8(truncatingIfNeeded: rest) | 0x80, toByteOffset: index, as: UInt8.self)
      rest >>= 7
    }
    start.storeBytes(of: UInt8(truncatingIfNeeded: rest), toByteOffset: size &- 1, as: UInt8.self)
  }

  @inlinable @inline(__always)
  mutating func prepend(contentsOf bytes: ByteCursor) {
    claim(bytes.remaining).copyMemory(from: bytes.base + bytes.offset, byteCount: bytes.remaining)
  }

  @usableFromInline mutating func prepend(contentsOf bytes: [UInt8]) {
    UnsafeMutableRawBufferPointer(start: claim(bytes.count), count: bytes.count).copyBytes(from: bytes)
  }

  /// The address of `size` new bytes at the front.
  @inlinable @inline(__always)
  mutating func claim(_ size: Int) -> UnsafeMutableRawPointer {
    if _slowPath(free < size) { grow(by: size) }
    free &-= size
    return storage + free
  }

  @usableFromInline @inline(never)
  mutating func grow(by size: Int) {
    let (used, larger) = (count, grownCapacity(capacity, toFit: count + size))
    let moved = UnsafeMutableRawPointer.allocate(byteCount: larger, alignment: 1)
    (moved + larger - used).copyMemory(from: storage + free, byteCount: used)
    storage.deallocate()
    (storage, capacity, free) = (moved, larger, larger - used)
  }
}

/// Small buffers grow in large steps, since copying them costs more than the slack does.
func grownCapacity(_ capacity: Int, toFit size: Int) -> Int {
  max(size + 64, capacity * (capacity < 65536 ? 8 : 2))
}
