@testable import RPC

/// A timeout that parses agrees with `Int`, and can be added to the clock.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzz(_ start: UnsafePointer<UInt8>?, _ count: Int) -> CInt {
  let text = String(decoding: UnsafeBufferPointer(start: start, count: count), as: UTF8.self)
  if let timeout = Timeout.connect(text) {
    precondition(timeout == Int(text).map { .milliseconds($0) })
    _ = Deadline(after: timeout).hasPassed
  }
  if let timeout = Timeout.grpc(text) {
    precondition(timeout == Timeout.grpc("1\(text.suffix(1))").map { $0 * (Int(text.dropLast()) ?? -1) })
    _ = Deadline(after: timeout).hasPassed
  }
  return 0
}
