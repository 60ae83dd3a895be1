import Foundation

/// Writes any text as short lines of ASCII, which every relay passes on unchanged.
enum MIME {
  private static let longestLine = 76
  /// What fits on a line after "Subject: ".
  private static let longestPlainSubject = 69
  /// In Base64 and with its wrapping, this many bytes fit on that line too.
  private static let bytesInWord = 39

  /// A header's text as RFC 2047 has it: one word for each line, and no character split between two.
  static func encodedWords(_ text: String) -> [String] {
    let isPlain = text.utf8.allSatisfy { (0x20...0x7E).contains($0) } && !text.contains("=?")
    if isPlain, text.utf8.count <= longestPlainSubject { return [text] }
    var chunks: [[UInt8]] = [[]]
    for scalar in text.unicodeScalars {
      // A reader that decodes the subject must not find a line break in it either.
      let bytes = Character(scalar).isNewline ? [UInt8(ascii: " ")] : Array(scalar.utf8)
      if chunks[chunks.count - 1].count + bytes.count > bytesInWord { chunks.append([]) }
      chunks[chunks.count - 1] += bytes
    }
    return chunks.map { "=?utf-8?B?\(Data($0).base64EncodedString())?=" }
  }

  /// One line of a body as RFC 2045 has it. An `=` at the end of a line says that the next continues it.
  static func quotedPrintable(_ bytes: [UInt8]) -> [String] {
    var lines = [""]
    for (index, byte) in bytes.enumerated() {
      // Relays may drop a space at the end of a line.
      let isInnerSpace = byte == UInt8(ascii: " ") && index < bytes.count - 1
      let isPrintable = (0x21...0x7E).contains(byte) && byte != UInt8(ascii: "=")
      let piece = isInnerSpace || isPrintable ? String(Unicode.Scalar(byte)) : escaped(byte)
      if lines[lines.count - 1].utf8.count + piece.utf8.count >= longestLine {
        lines[lines.count - 1] += "="
        lines.append("")
      }
      lines[lines.count - 1] += piece
    }
    return lines
  }

  private static func escaped(_ byte: UInt8) -> String {
    (byte < 16 ? "=0" : "=") + String(byte, radix: 16, uppercase: true)
  }
}
