import Foundation

/// Unbuffered, so that whoever waits for a line in a pipe gets it.
func say(_ line: String) { try? FileHandle.standardOutput.write(contentsOf: Data("\(line)\n".utf8)) }

func complain(_ line: String) { try? FileHandle.standardError.write(contentsOf: Data("\(line)\n".utf8)) }

/// A line that a terminal overwrites, and a log keeps.
func showProgress(_ line: String, isLast: Bool) {
  let ending = isLast || isatty(STDERR_FILENO) == 0 ? "\n" : "\r"
  try? FileHandle.standardError.write(contentsOf: Data((line + ending).utf8))
}
