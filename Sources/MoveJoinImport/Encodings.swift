import Glibc

extension [UInt8] {
  /// The file's text in UTF-8, with `\n` for every kind of line break. A byte-order mark overrides `encoding`.
  func decoded(from encoding: String?) throws(ImportError) -> [UInt8] {
    guard !starts(with: [0x50, 0x4B, 3, 4]), !starts(with: [0x1F, 0x8B]), !starts(with: [0xD0, 0xCF, 0x11])
    else {
      throw ImportError("it is an archive or a workbook. Unpack it, or save it as CSV")
    }
    let marks: [(bytes: [UInt8], encoding: String)] = [
      ([0xEF, 0xBB, 0xBF], "UTF-8"), ([0xFF, 0xFE, 0, 0], "UTF-32LE"), ([0xFF, 0xFE], "UTF-16LE"),
      ([0xFE, 0xFF], "UTF-16BE"),
    ]
    let mark = marks.first { starts(with: $0.bytes) }
    let name = mark?.encoding ?? encoding ?? "UTF-8"
    // Text in another encoding is all but never valid UTF-8 too.
    if !name.lowercased().hasPrefix("utf"), contains(where: { $0 > 0x7F }), !contains(0),
      String(validating: self, as: UTF8.self) != nil
    {
      throw ImportError("it is UTF-8. Leave out --encoding")
    }
    let (converted, isWhole) = try Array(dropFirst(mark?.bytes.count ?? 0)).converted(from: name)
    let text = converted.withPlainLineBreaks()
    // UTF-16 without a mark passes for UTF-8 that is full of NULs.
    guard !text.contains(0) else {
      throw ImportError(
        "it is not \(name) text. If it is UTF-16, add --encoding utf-16le or --encoding utf-16be")
    }
    guard isWhole else {
      throw ImportError(
        line: text.count { $0 == .newline } + 1,
        "this is not \(name). Name the file's encoding: --encoding windows-1251 for Cyrillic from Windows, "
          + "or --encoding windows-1252 for Western European")
    }
    return text
  }

  /// As much as is valid.
  private func converted(from encoding: String) throws(ImportError) -> (text: [UInt8], isWhole: Bool) {
    // A suffix such as //IGNORE would lose characters silently.
    guard !encoding.contains("/"), let converter = iconv_open("UTF-8", encoding),
      Int(bitPattern: converter) != -1
    else {
      throw ImportError("--encoding \(ImportError.quote(encoding)) is unknown. `iconv --list` names them all")
    }
    defer { iconv_close(converter) }
    var (source, text, piece) = (self, [UInt8](), [UInt8](repeating: 0, count: 1 << 16))
    return source.withUnsafeMutableBytes { source in
      var (input, unread) = (source.assumingMemoryBound(to: CChar.self).baseAddress, source.count)
      var needsRoom = true
      while needsRoom {
        piece.withUnsafeMutableBytes { piece in
          var (output, room) = (piece.assumingMemoryBound(to: CChar.self).baseAddress, piece.count)
          // The last call has no input, and brings out a letter that was waiting for its accent.
          let isLast = unread == 0
          let status =
            isLast
            ? iconv(converter, nil, nil, &output, &room) : iconv(converter, &input, &unread, &output, &room)
          needsRoom = status == -1 ? errno == E2BIG : !isLast
          text += piece.dropLast(room)
        }
      }
      return (text, unread == 0)
    }
  }

  private func withPlainLineBreaks() -> [UInt8] {
    var text: [UInt8] = []
    text.reserveCapacity(count)
    var followsReturn = false
    for byte in self {
      if byte != .newline || !followsReturn { text.append(byte == 0x0D ? .newline : byte) }
      followsReturn = byte == 0x0D
    }
    return text
  }
}

extension UInt8 {
  static let newline = UInt8(ascii: "\n")
}
