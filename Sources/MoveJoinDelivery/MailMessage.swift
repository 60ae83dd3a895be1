package import MoveJoinCore

/// A plain-text mail (RFC 5322). Whatever its subject and body hold, they stay text.
package struct MailMessage: Sendable {
  let key: String
  let date: Instant
  /// These two were checked before they were stored, so neither can break a header.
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
    self.to = Self.spelledForRelays(to)
    self.language = language
  }

  /// The lines come without their ends, which are CRLF on the wire and LF in a maildir.
  var lines: [String] {
    var headers = [
      "From: MoveJoin <\(from)>",
      "To: \(to)",
      "Date: \(dateText)",
      "Message-ID: <\(key)@\(from.split(separator: "@").last ?? "")>",
    ]
    for (index, word) in MIME.encodedWords(subject).enumerated() {
      headers.append(index == 0 ? "Subject: \(word)" : " \(word)")
    }
    if let unsubscribeLink {
      headers.append("List-Unsubscribe: <\(unsubscribeLink)>")
      headers.append("List-Unsubscribe-Post: List-Unsubscribe=One-Click")
    }
    headers += [
      "Auto-Submitted: auto-generated",
      "MIME-Version: 1.0",
      "Content-Language: \(language)",
      "Content-Type: text/plain; charset=utf-8",
      "Content-Transfer-Encoding: quoted-printable",
    ]
    let text = body.utf8.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
    return headers + [""] + text.flatMap { MIME.quotedPrintable(Array($0)) }
  }

  private var dateText: String { date.formatted("EEE, d MMM y HH:mm:ss Z") }

  /// Any relay takes a domain in ASCII, while one in Unicode needs SMTPUTF8.
  private static func spelledForRelays(_ mailAddress: String) -> String {
    guard !mailAddress.isASCII, let parsed = try? EmailAddress(mailAddress) else { return mailAddress }
    return "\(parsed.localPart)@\(parsed.domain.ascii)"
  }
}
