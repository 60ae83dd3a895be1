import EventLoop
import Foundation

/// Keeps mail in a folder that any mail reader opens, for a server that has no SMTP yet.
struct Maildir: MailTransport {
  let path: String

  /// A repeat has the same name, and replaces the first.
  func deliver(_ message: MailMessage) throws(DeliveryFailure) {
    let name = "\(message.date.microseconds / 1_000_000).\(message.key).movejoin"
    let draft = "\(path)/tmp/\(name)"
    do {
      // The links in it open accounts, so it is for the server's user alone.
      for folder in ["", "/tmp", "/new", "/cur"] {
        try FileManager.default.createDirectory(
          atPath: path + folder, withIntermediateDirectories: true, attributes: [.posixPermissions: 0o700])
      }
      let descriptor = open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0o600)
      try SystemError.check(descriptor, "create \(draft)")
      let file = FileHandle(fileDescriptor: descriptor, closeOnDealloc: true)
      try file.write(contentsOf: Data(message.lines.map { $0 + "\n" }.joined().utf8))
      try file.synchronize()
      try SystemError.check(rename(draft, "\(path)/new/\(name)"), "move \(draft)")
    } catch {
      throw DeliveryFailure(cause: "cannot write to \(path): \(error)")
    }
  }
}
