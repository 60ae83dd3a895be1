import MoveJoinCore
import MoveJoinDelivery
import MoveJoinServer

extension Flag {
  fileprivate static let publicURL = Flag(
    "public-url", "URL", help: "Where people reach this server, for links in mail (the URL served).")
  fileprivate static let contact = Flag(
    "contact-email", "ADDRESS", help: "The operator's mail address: shown to everyone, and told of reports.")
  fileprivate static let wordFilter = Flag(
    "word-filter", "FILE", help: "Words and phrases to refuse, one a line.")
  fileprivate static let smtpURL = Flag(
    "smtp-url", "URL", help: "smtps://USER:PASSWORD@HOST or smtp://... Otherwise mail goes to DIR/mail.")
  fileprivate static let smtpPlainText = Flag(
    "smtp-plain-text", help: "Do without STARTTLS, for a relay on a network that you trust.")
  fileprivate static let smtpCertificates = Flag(
    "smtp-ca-file", "FILE", help: "The certificates that vouch for the SMTP server (the system's).")
  fileprivate static let mailSender = Flag(
    "mail-from", "ADDRESS", help: "The sender of mail (movejoin@ the public URL's host).")

  /// For mail and moderation.
  static let people = [publicURL, contact, wordFilter, smtpURL, smtpPlainText, smtpCertificates, mailSender]
}

extension Server.Configuration {
  mutating func readPeopleFlags(_ arguments: Arguments) throws {
    publicURL = try arguments.text(.publicURL).map { try PublicURL($0) }
    contact = try arguments.mailAddress(.contact)
    mailSender = try arguments.mailAddress(.mailSender)
    mailRoute = try arguments.mailRoute(publicURL: publicURL)
    if let path = arguments.text(.wordFilter) {
      wordFilter = try WordFilter(file: path)
      for warning in wordFilter.warnings {
        complain("movejoin: warning: in the word filter \(path), \(warning).")
      }
    }
  }
}

extension Arguments {
  fileprivate func mailAddress(_ flag: Flag) throws -> OperatorAddress? {
    try text(flag).map { try OperatorAddress($0, flag: "--\(flag.name)") }
  }

  fileprivate func mailRoute(publicURL: PublicURL?) throws -> MailRoute {
    guard let url = text(.smtpURL) else { return .maildir("\(dataFolder)/mail") }
    let server = try SMTPServer(
      url: url,
      allowingPlainText: isOn(.smtpPlainText),
      certificateFile: text(.smtpCertificates),
      publicURL: publicURL?.origin)
    return .smtp(server)
  }
}
