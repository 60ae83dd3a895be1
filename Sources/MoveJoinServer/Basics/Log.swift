import Foundation

/// Writes one JSON object a line. Nothing that a caller sent belongs in it.
package struct Log: Sendable {
  private let write: @Sendable (String) -> Void

  package init(write: @escaping @Sendable (String) -> Void) { self.write = write }

  package static let standardError = Log {
    try? FileHandle.standardError.write(contentsOf: Data("\($0)\n".utf8))
  }

  func warning(_ event: String, _ details: [String: String] = [:]) { record("warning", event, details) }
  func error(_ event: String, _ details: [String: String] = [:]) { record("error", event, details) }

  private func record(_ level: String, _ event: String, _ details: [String: String]) {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    let time = Date.now.formatted(Date.ISO8601FormatStyle(includingFractionalSeconds: true))
    let line = details.merging(["time": time, "level": level, "event": event]) { $1 }
    if let json = try? encoder.encode(line) { write(String(decoding: json, as: UTF8.self)) }
  }
}
