import Glibc

/// A failed system call, with what it was for.
package struct SystemError: Error, CustomStringConvertible {
  package let action: String
  package let code: Int32

  package init(_ action: String, code: Int32) {
    self.action = action
    self.code = code
  }

  /// Returns a system call's result, or throws its `errno` if the result is negative.
  @discardableResult
  package static func check(_ result: Int32, _ action: @autoclosure () -> String) throws(Self) -> Int32 {
    guard result < 0 else { return result }
    let code = errno
    throw SystemError(action(), code: code)
  }

  package var description: String { "cannot \(action): \(String(cString: strerror(code)))" }
}
