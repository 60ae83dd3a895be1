import Foundation
import PackagePlugin

/// Compiles every folder that is linked into a target into it, as `encodedFiles`.
@main
struct EmbedFolders: BuildToolPlugin {
  func createBuildCommands(context: PluginContext, target: any Target) throws -> [Command] {
    let files = FileManager.default
    let folders = try files.contentsOfDirectory(atPath: target.directoryURL.path).sorted()
      .filter { !$0.contains(".") }
    let root = context.package.directoryURL
    // With the folders as inputs, adding or deleting a file counts as a change.
    let inputs = try folders.flatMap { folder in
      [folder]
        + (try files.subpathsOfDirectory(atPath: root.appending(path: folder).path)).map { "\(folder)/\($0)" }
    }
    let script = root.appending(path: "Plugins/EmbedFolders/embed.sh")
    let output = context.pluginWorkDirectoryURL.appending(path: "EncodedFiles.swift")
    return [
      .buildCommand(
        displayName: "Embedding \(folders.joined(separator: ", "))",
        executable: URL(filePath: "/usr/bin/env"),
        arguments: ["bash", script.path, root.path, output.path] + folders,
        inputFiles: [script] + inputs.map { root.appending(path: $0) }, outputFiles: [output])
    ]
  }
}
