import Foundation

/// The `wiregen` command.
package struct Command {
  package static let usage = """
    Usage: wiregen --schemas FOLDER --out FOLDER [options] [FILE...]

    Writes Swift for proto3 schemas, one NAME.generated.swift for each, and deletes any other
    *.generated.swift in the output folder. With no FILE, takes every .proto file in the first schema folder.

      -I, --schemas FOLDER     Where imports are looked up. May be repeated.
      --out FOLDER             Where the Swift goes.
      --access LEVEL           public (the default), package or internal.
      --handler-access LEVEL   For the protocols that a server implements. The default is that of --access.
      --import MODULE          The module with the Swift for imported schemas. May be repeated.
      --reference FILE         Also writes a Markdown reference, from the schemas' comments.
      --check                  Writes nothing, and fails if a file is missing, outdated or left over.

    Only within WireFormat's own package:
      --catalog NAME           Also writes an enum that lists the methods, messages and file descriptors.
      --well-known             Takes the well-known types instead of files.
    """

  private var folders: [String] = []
  private var files: [String] = []
  private var output = ""
  private var reference: String?
  private var options = SwiftOptions()
  private var isCheck = false

  package init(arguments: [String]) throws(SchemaError) {
    var rest = arguments[...]
    while let argument = rest.popFirst() {
      func value() throws(SchemaError) -> String {
        guard let value = rest.popFirst(), !value.isEmpty else {
          throw SchemaError("\(argument) needs a value")
        }
        return value
      }
      func access() throws(SchemaError) -> Access {
        guard let access = Access(rawValue: try value()) else {
          throw SchemaError("\(argument) takes public, package or internal")
        }
        return access
      }
      switch argument {
      case "-I", "--schemas": folders.append(try value())
      case "--out": output = try value()
      case "--access": options.access = try access()
      case "--handler-access": options.handlerAccess = try access()
      case "--import": options.imports.append(try value())
      case "--reference": reference = try value()
      case "--catalog": options.catalog = try value()
      case "--check": isCheck = true
      case "--well-known": files += WellKnownSchemas.paths
      case _ where argument.hasPrefix("-"): throw SchemaError("unknown flag \(argument); see wiregen --help")
      default: files.append(argument)
      }
    }
    guard !output.isEmpty, !(folders.isEmpty && files.isEmpty) else {
      throw SchemaError("--schemas and --out are needed; see wiregen --help")
    }
    if folders.isEmpty { folders = ["."] }
  }

  /// Writes nothing unless every schema is sound.
  package func run() throws {
    let schema = try Schema(paths: schemaPaths()) { path in
      folders.lazy.compactMap { folder in
        FileManager.default.contents(atPath: "\(folder)/\(path)").map { ("\(folder)/\(path)", Array($0)) }
      }.first
    }
    var wanted: [String: Data] = [:]
    for (name, text) in try SwiftEmitter(schema, options: options).files() {
      wanted["\(output)/\(name)"] = Data(text.utf8)
    }
    if let reference { wanted[reference] = Data(Reference(schema).markdown.utf8) }
    let outdated = wanted.filter { FileManager.default.contents(atPath: $0.key) != $0.value }
    let leftOver = ((try? FileManager.default.contentsOfDirectory(atPath: output)) ?? [])
      .map { "\(output)/\($0)" }.filter { $0.hasSuffix(SwiftEmitter.fileSuffix) && wanted[$0] == nil }

    if isCheck {
      let faults =
        outdated.keys.map { "\($0) is missing or outdated" } + leftOver.map { "\($0) is left over" }
      guard faults.isEmpty else { throw SchemaError(faults.sorted().joined(separator: "\n")) }
      return
    }
    for (path, data) in outdated {
      let url = URL(fileURLWithPath: path)
      do {
        try FileManager.default.createDirectory(
          at: url.deletingLastPathComponent(), withIntermediateDirectories: true)
        try data.write(to: url, options: .atomic)
      } catch { throw SchemaError("cannot write \(path): \(error.localizedDescription)") }
    }
    for path in leftOver { try FileManager.default.removeItem(atPath: path) }
  }

  /// A file may be named as an import would name it, or by its path through a schema folder.
  private func schemaPaths() throws(SchemaError) -> [String] {
    func parts(_ path: String) -> [String] { URL(fileURLWithPath: path).standardizedFileURL.pathComponents }
    guard files.isEmpty else {
      return files.map { file in
        guard FileManager.default.fileExists(atPath: file),
          let folder = folders.map(parts).first(where: parts(file).starts)
        else { return file }
        return parts(file).dropFirst(folder.count).joined(separator: "/")
      }
    }
    let found = ((try? FileManager.default.subpathsOfDirectory(atPath: folders[0])) ?? []).filter { path in
      path.hasSuffix(".proto") && !WellKnownSchemas.contains(path)
        && !path.split(separator: "/").contains { $0.hasPrefix(".") }
    }
    guard !found.isEmpty else { throw SchemaError("there is no .proto file in \(folders[0])") }
    return found.sorted()
  }
}
