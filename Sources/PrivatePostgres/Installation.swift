import EventLoop
import Foundation

/// The programs of one PostgreSQL version.
package struct Installation: Sendable {
  package let folder: String
  package let majorVersion: Int

  /// The installation of this major version or, given none, the latest.
  package static func find(majorVersion wanted: Int? = nil) -> Installation? {
    func children(of parent: String, prefix: String = "") -> [String] {
      ((try? FileManager.default.contentsOfDirectory(atPath: parent)) ?? [])
        .filter { $0.hasPrefix(prefix) }.map { "\(parent)/\($0)/bin" }
    }
    let path = (ProcessInfo.processInfo.environment["PATH"] ?? "").split(separator: ":").map(String.init)
    return (children(of: "/usr/lib/postgresql") + children(of: "/usr", prefix: "pgsql-") + path)
      .compactMap(Installation.init)
      .filter { $0.majorVersion == wanted ?? max(15, $0.majorVersion) }
      .max { $0.majorVersion < $1.majorVersion }
  }

  private init?(folder: String) {
    let output = Pipe()
    guard FileManager.default.isExecutableFile(atPath: "\(folder)/initdb"),
      let process = try? spawn(
        ["\(folder)/postgres", "--version"], output: output.fileHandleForWriting.fileDescriptor),
      exitStatus(of: process) == 0,
      let version = String(decoding: output.fileHandleForReading.availableData, as: UTF8.self)
        .split(whereSeparator: { !$0.isNumber }).first.flatMap({ Int($0) })
    else { return nil }
    self.folder = folder
    majorVersion = version
  }
}
