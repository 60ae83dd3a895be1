/// Where mail goes.
package enum MailRoute: Sendable {
  case smtp(SMTPServer)
  /// A folder, which is made when the first mail comes.
  case maildir(String)

  package func transport() -> any MailTransport {
    switch self {
    case .smtp(let server): SMTPTransport(server)
    case .maildir(let path): Maildir(path: path)
    }
  }
}
