import EventLoop
import Foundation

/// The programs of one PostgreSQL version.
package struct Installation: Sendable {
  package let folder: String
  package let majorVersion: Int

  /// The server of this major version or, given none, the latest.
  package static func find(majorVersion wanted: Int? = nil) -> Installation? {
    all(with: "postgres")
      .filter { FileManager.default.isExecutableFile(atPath: "\($0.folder)/initdb") }
      .last { $0.majorVersion == wanted ?? max(15, $0.majorVersion) }
  }

  /// One for each major version that has this program, oldest first. A distribution's folder wins over `PATH`.
  package static func all(with program: String) -> [Installation] {
    func children(of parent: String, prefix: String = "") -> [String] {
      ((try? FileManager.default.contentsOfDirectory(atPath: parent)) ?? [])
        .filter { $0.hasPrefix(prefix) }.map { "\(parent)/\($0)/bin" }
    }
    // Programs are started in the root folder, where a relative path would mean something else.
    let path = (ProcessInfo.processInfo.environment["PATH"] ?? "").split(separator: ":")
      .map { URL(filePath: String($0)).path }
    let folders = children(of: "/usr/lib/postgresql") + children(of: "/usr", prefix: "pgsql-") + path
    let found = folders.compactMap { Installation(folder: $0, program: program) }
    return Dictionary(grouping: found, by: \.majorVersion).sorted { $0.key < $1.key }.map { $0.value[0] }
  }

  private init?(folder: String, program: String) {
    let output = Pipe()
    guard FileManager.default.isExecutableFile(atPath: "\(folder)/\(program)"),
      let process = try? spawn(
        ["\(folder)/\(program)", "--version"], output: output.fileHandleForWriting.fileDescriptor),
      exitStatus(of: process) == 0
    else { return nil }
    try? output.fileHandleForWriting.close()
    let text = String(decoding: output.fileHandleForReading.availableData, as: UTF8.self)
    guard let match = text.firstMatch(of: /\(PostgreSQL\) (\d+)/), let version = Int(match.1) else {
      return nil
    }
    self.folder = folder
    majorVersion = version
  }
}
