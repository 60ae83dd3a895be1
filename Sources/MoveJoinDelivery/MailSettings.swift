import Foundation
package import MoveJoinCore

/// Where mail goes.
package enum MailRoute: Sendable {
  case smtp(SMTPServer)
  /// A folder, which is made when the first mail comes.
  case maildir(String)

  /// No attempt to send one mail takes longer.
  package static let longestAttempt = SMTPTransport.timeLimit

  package func transport() -> any MailTransport {
    switch self {
    case .smtp(let server): SMTPTransport(server)
    case .maildir(let path): Maildir(path: path)
    }
  }
}

package struct SMTPServer: Sendable {
  /// With the login, if there is one: it must reach no log.
  let url: String
  let requiresTLS: Bool
  let certificateFile: String?

  /// `smtp://` must offer STARTTLS, unless it is on this machine and has no login, or the operator says so.
  package init(url: String, allowingPlainText: Bool = false, certificateFile: String? = nil)
    throws(BadSetting)
  {
    guard let parts = URLComponents(string: url, encodingInvalidCharacters: false),
      ["smtp", "smtps"].contains(parts.scheme), let host = parts.host, !host.isEmpty,
      (1...65_535).contains(parts.port ?? 25), parts.fragment == nil, parts.query == nil
    else {
      throw BadSetting(
        "--smtp-url must be like smtps://USER:PASSWORD@HOST or smtp://HOST:587, with the login percent-encoded"
      )
    }
    if let certificateFile, !FileManager.default.isReadableFile(atPath: certificateFile) {
      throw BadSetting("--smtp-ca-file names \(certificateFile), which cannot be read")
    }
    let isLocal = ["localhost", "127.0.0.1", "[::1]", "::1"].contains(host)
    self.url = url
    self.certificateFile = certificateFile
    requiresTLS = !allowingPlainText && (parts.user != nil || !isLocal)
  }
}

/// An address that the operator gave.
package struct OperatorAddress: Sendable {
  package let text: String

  package init(_ typed: String, flag: String) throws(BadSetting) {
    guard let address = try? EmailAddress(typed), address.text.utf8.allSatisfy({ $0 < 0x80 }) else {
      throw BadSetting("\(flag) must be a bare address in ASCII, such as hello@example.org")
    }
    text = address.text
  }
}
