extension Array {
  /// Lends one element to `body`. A subscript would copy it, and copying a message counts a reference to each
  /// of its strings, which takes a third as long as encoding it.
  ///
  /// Safety: the index is checked, and the array is alive and unchanged for the length of the call.
  @inlinable @inline(__always)
  func lend<Failure>(at index: Int, to body: (borrowing Element) throws(Failure) -> Void) throws(Failure) {
    precondition(indices.contains(index))
    try withUnsafeBufferPointer { buffer throws(Failure) in
      try lendPointee(of: buffer.baseAddress.unsafelyUnwrapped + index, to: body)
    }
  }
}

/// The compiler cannot copy what it does not know to be copyable.
@inlinable @inline(__always)
func lendPointee<Value: ~Copyable, Failure>(
  of pointer: UnsafePointer<Value>, to body: (borrowing Value) throws(Failure) -> Void
) throws(Failure) {
  try body(pointer.pointee)
}
