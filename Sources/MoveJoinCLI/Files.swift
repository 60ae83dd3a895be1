import EventLoop
import Foundation

/// A command could not do what it was asked.
struct CommandFailure: Error, CustomStringConvertible {
  let description: String
  init(_ description: String) { self.description = description }
}

extension FileHandle {
  /// `-` is standard input.
  convenience init(reading path: String) throws {
    let descriptor = try SystemError.check(
      path == "-" ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC), "read \(path)")
    var status = stat()
    guard fstat(descriptor, &status) == 0, status.st_mode & S_IFMT != S_IFDIR else {
      throw CommandFailure("\(path) is a folder. Name a file")
    }
    self.init(fileDescriptor: descriptor, closeOnDealloc: true)
  }
}
