import Glibc

extension [UInt8] {
  /// A file that begins with one of these has named its own encoding.
  private static let byteOrderMarks: KeyValuePairs<String, [UInt8]> = [
    "UTF-8": [0xEF, 0xBB, 0xBF], "UTF-32LE": [0xFF, 0xFE, 0, 0], "UTF-16LE": [0xFF, 0xFE],
    "UTF-16BE": [0xFE, 0xFF],
  ]

  /// The file's text in UTF-8, by iconv.
  func decoded(from encoding: String?) throws(ImportError) -> [UInt8] {
    let mark = Self.byteOrderMarks.first { starts(with: $0.value) }
    let name = mark?.key ?? encoding ?? "UTF-8"
    guard let text = iconv(dropFirst(mark?.value.count ?? 0), from: name), !text.contains(0) else {
      throw ImportError(
        "it is not text in \(ImportError.quote(name)). Unpack it, save it as CSV UTF-8, or name its encoding "
          + "as `iconv --list` does, such as --encoding windows-1251 or --encoding utf-16le")
    }
    return text
  }

  private func iconv(_ bytes: ArraySlice<UInt8>, from encoding: String) -> [UInt8]? {
    // A suffix such as //IGNORE would lose characters silently.
    guard !encoding.contains("/"), let converter = iconv_open("UTF-8", encoding),
      Int(bitPattern: converter) != -1
    else { return nil }
    defer { iconv_close(converter) }
    var isWhole = false
    // A character takes at least one byte there and at most four here.
    let text = [UInt8](unsafeUninitializedCapacity: bytes.count * 4 + 4) { buffer, written in
      bytes.withUnsafeBytes { source in
        var input = UnsafeMutablePointer(mutating: source.assumingMemoryBound(to: CChar.self).baseAddress)
        var output = UnsafeMutableRawPointer(buffer.baseAddress)?.assumingMemoryBound(to: CChar.self)
        var unread = source.count
        var room = buffer.count
        isWhole = Glibc.iconv(converter, &input, &unread, &output, &room) != -1
        // This brings out a last letter that was waiting for its accent.
        Glibc.iconv(converter, nil, nil, &output, &room)
        written = buffer.count - room
      }
    }
    return isWhole ? text : nil
  }
}
