import Foundation
package import MoveJoinCore

/// The relay that takes this server's mail, and how to reach it.
package struct SMTPServer: Sendable {
  /// With the login, if there is one: it must reach no log.
  let url: String
  let requiresTLS: Bool
  let certificateFile: String?

  /// `smtp://` must offer STARTTLS, unless it is on this machine and has no login, or the operator says so.
  /// This server introduces itself to the relay by the host of `publicURL`, or else by the machine's name.
  package init(
    url: String, allowingPlainText: Bool = false, certificateFile: String? = nil, publicURL: String? = nil
  ) throws(BadSetting) {
    guard let parts = URLComponents(string: url, encodingInvalidCharacters: false),
      ["smtp", "smtps"].contains(parts.scheme),
      let host = parts.host, !host.isEmpty,
      (1...65_535).contains(parts.port ?? 25),
      parts.fragment == nil, parts.query == nil
    else {
      throw BadSetting(
        "--smtp-url must be like smtps://USER:PASSWORD@HOST or smtp://HOST:587, with the login percent-encoded"
      )
    }
    if let certificateFile, !FileManager.default.isReadableFile(atPath: certificateFile) {
      throw BadSetting("--smtp-ca-file names \(certificateFile), which cannot be read")
    }
    self.certificateFile = certificateFile

    let isLocal = ["localhost", "127.0.0.1", "[::1]", "::1"].contains(host)
    requiresTLS = !allowingPlainText && (parts.user != nil || !isLocal)

    // libcurl sends the URL's path after EHLO. One that the operator wrote stays.
    if ["", "/"].contains(parts.path), let name = publicURL.flatMap(Self.greetingName) {
      self.url = url + (parts.path.isEmpty ? "/" : "") + name
    } else {
      self.url = url
    }
  }

  /// RFC 5321 wants an IP address in brackets, which a URL's path holds as %5B and %5D.
  private static func greetingName(for publicURL: String) -> String? {
    guard let host = URL(string: publicURL)?.host() else { return nil }
    if host.contains(":") { return "%5BIPv6:\(host)%5D" }
    return host.allSatisfy { $0.isNumber || $0 == "." } ? "%5B\(host)%5D" : host
  }
}
