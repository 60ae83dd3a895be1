import Foundation

/// The files of one of the repository's folders, as they were when the program was built, by their paths in it.
package func embeddedFiles(in folder: String) -> [String: [UInt8]] {
  encodedFiles.reduce(into: [:]) { files, file in
    guard file.path.hasPrefix("\(folder)/") else { return }
    files[String(file.path.dropFirst(folder.count + 1))] = Data(base64Encoded: file.base64.description).map(
      Array.init)
  }
}
