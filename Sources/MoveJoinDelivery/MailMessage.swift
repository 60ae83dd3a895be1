import Foundation
package import MoveJoinCore

/// A plain-text mail (RFC 5322). Whatever its subject and body hold, they stay text.
package struct MailMessage: Sendable {
  let key: String
  let date: Instant
  /// These two have passed `EmailAddress`.
  let from: String
  let to: String
  /// Its tag, such as "uk".
  let language: String
  package var subject = ""
  package var body = ""
  package var unsubscribeLink: String?

  package init(key: String, date: Instant, from: String, to: String, language: String) {
    self.key = key
    self.date = date
    self.from = from
    self.to = to
    self.language = language
  }

  /// Without their ends, which are CRLF on the wire and LF in a maildir.
  var lines: [String] {
    var headers = [
      "From: MoveJoin <\(from)>", "To: \(to)", "Date: \(dateText)",
      "Message-ID: <\(key)@\(from.split(separator: "@").last ?? "")>",
    ]
    headers += Self.encodedWords(subject).enumerated().map { ($0 == 0 ? "Subject: " : " ") + $1 }
    if let unsubscribeLink {
      headers += [
        "List-Unsubscribe: <\(unsubscribeLink)>", "List-Unsubscribe-Post: List-Unsubscribe=One-Click",
      ]
    }
    headers += [
      "Auto-Submitted: auto-generated", "MIME-Version: 1.0", "Content-Language: \(language)",
      "Content-Type: text/plain; charset=utf-8", "Content-Transfer-Encoding: quoted-printable",
    ]
    let text = body.utf8.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
    return headers + [""] + text.flatMap { Self.quotedPrintable(Array($0)) }
  }

  private var dateText: String { date.formatted("EEE, d MMM y HH:mm:ss Z") }

  /// RFC 2047: a line of at most 76 characters for each word, and no character split between two.
  private static func encodedWords(_ text: String) -> [String] {
    let isPlain = text.utf8.allSatisfy { (0x20...0x7E).contains($0) } && !text.contains("=?")
    if isPlain, text.utf8.count <= 69 { return [text] }
    var chunks: [[UInt8]] = [[]]
    for scalar in text.unicodeScalars {
      // A reader that decodes the subject must not find a line break in it either.
      let bytes = Character(scalar).isNewline ? [UInt8(ascii: " ")] : Array(scalar.utf8)
      if chunks[chunks.count - 1].count + bytes.count > 39 { chunks.append([]) }
      chunks[chunks.count - 1] += bytes
    }
    return chunks.map { "=?utf-8?B?\(Data($0).base64EncodedString())?=" }
  }

  /// RFC 2045: one line of text, as lines of at most 76 characters.
  private static func quotedPrintable(_ bytes: [UInt8]) -> [String] {
    var lines = [""]
    for (index, byte) in bytes.enumerated() {
      let isPlain = byte == 0x20 ? index < bytes.count - 1 : (0x21...0x7E).contains(byte) && byte != 0x3D
      let piece =
        isPlain
        ? String(Unicode.Scalar(byte)) : (byte < 16 ? "=0" : "=") + String(byte, radix: 16, uppercase: true)
      if lines[lines.count - 1].utf8.count + piece.utf8.count > 75 {
        lines[lines.count - 1] += "="
        lines.append("")
      }
      lines[lines.count - 1] += piece
    }
    return lines
  }
}
