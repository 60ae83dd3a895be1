// Prints the web app's types, for scripts/generate. It takes a schema folder, and then the files in it.
import Foundation
import WireGenerator

let folder = CommandLine.arguments.dropFirst().first ?? "."
let paths = CommandLine.arguments.dropFirst(2).map { String($0.trimmingPrefix("\(folder)/")) }
do {
  let schema = try Schema(paths: paths) { path in
    let file = "\(folder)/\(path)"
    return FileManager.default.contents(atPath: file).map { (file, Array($0)) }
  }
  print(TypeScript(schema).declarations, terminator: "")
} catch {
  FileHandle.standardError.write(Data("\(error)\n".utf8))
  exit(1)
}
