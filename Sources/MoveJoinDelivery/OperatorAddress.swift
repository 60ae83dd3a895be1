package import MoveJoinCore

/// A mail address that the operator gave in a flag.
package struct OperatorAddress: Sendable {
  package let text: String

  package init(_ typed: String, flag: String) throws(BadSetting) {
    do {
      text = try EmailAddress(typed, field: flag).text
    } catch {
      // A failure's message is a sentence, and a setting's fault has no full stop.
      throw BadSetting(String(error.message.dropLast()))
    }
    guard text.isASCII else { throw BadSetting("\(flag) must be in ASCII, such as hello@example.org") }
  }
}
