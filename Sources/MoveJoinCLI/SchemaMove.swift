import EventLoop
import Foundation

/// Rewrites a script from `pg_restore`, so that it fills another schema. Rows and functions' bodies are not touched.
struct SchemaMove: Sendable {
  /// Both are quoted, where SQL needs that.
  private let source: String
  private let target: String

  init(from source: String, to target: String) {
    self.source = source
    self.target = target
  }

  /// Blocks until the script ends.
  func copy(_ script: FileHandle, to output: FileHandle) throws {
    guard let input = fdopen(dup(script.fileDescriptor), "r") else {
      throw SystemError("read a backup", code: errno)
    }
    var buffer: UnsafeMutablePointer<CChar>?
    var capacity = 0
    defer {
      free(buffer)
      fclose(input)
    }

    var pending = Data()
    var isInRows = false
    /// The dollar quote, such as `$_$`, that will end the function's body which is being copied.
    var bodyEnd: Substring?
    while case let length = getline(&buffer, &capacity, input), length > 0, let line = buffer {
      if isInRows {
        pending.append(UnsafeBufferPointer(start: line, count: length))
        isInRows = strcmp(line, "\\.\n") != 0
      } else {
        let text = String(cString: line)
        let isInBody = bodyEnd != nil
        pending.append(contentsOf: (isInBody ? text : moved(text)).utf8)
        isInRows = !isInBody && text.hasPrefix("COPY ") && text.hasSuffix(" FROM stdin;\n")
        if let quote = bodyEnd {
          if text.contains(quote) { bodyEnd = nil }
        } else if let opening = text.prefixMatch(of: /\s+AS (\$\w*\$)/) {
          if !text[opening.range.upperBound...].contains(opening.1) { bodyEnd = opening.1 }
        }
      }
      if pending.count > 1 << 16 {
        try output.write(contentsOf: pending)
        pending.removeAll(keepingCapacity: true)
      }
    }
    try output.write(contentsOf: pending)
  }

  private func moved(_ line: String) -> String {
    // The target's schema is there already, and may have another owner.
    if line == "CREATE SCHEMA \(source);\n" { return "" }
    if line.hasPrefix("COMMENT ON SCHEMA \(source) IS "), line.hasSuffix(";\n") { return "" }
    // Servers before PostgreSQL 17 do not know this setting.
    if line.hasPrefix("SET transaction_timeout ") { return "" }
    return line.replacingOccurrences(
      of: #"(?<![\w."])"# + NSRegularExpression.escapedPattern(for: "\(source)."),
      with: NSRegularExpression.escapedTemplate(for: "\(target)."), options: .regularExpression)
  }
}
