/// How to find the account that a typed mail address belongs to.
///
/// Earlier releases stored each spelling under a key of its own, and took some that `EmailAddress` now refuses.
/// Those accounts must still be found.
package struct EmailLookup: Sendable {
  /// What all spellings of the mail address share.
  package let sharedKey: String
  /// Every `email_key` that its account may be stored under, the closest to what was typed first.
  package let keys: [String]

  /// Nil if no account can have it.
  package init?(_ typed: String) {
    guard let text = try? typed.checked(as: "email", length: EmailAddress.length),
      text.unicodeScalars.count(where: { $0 == "@" }) == 1
    else { return nil }
    var spellings = [Self.withInvisibleEnds(typed) ?? text, text]
    if let address = try? EmailAddress(text) {
      spellings += [address.key, "\(address.localPart)@\(address.domain.ascii)"]
      sharedKey = address.key
    } else {
      sharedKey = text.lowercased()
    }
    var seen = Set<String>()
    keys = spellings.map { $0.lowercased() }.filter { seen.insert($0).inserted }
  }

  /// The first release trimmed only white space, and stored some invisible characters, such as a Hangul filler.
  private static func withInvisibleEnds(_ typed: String) -> String? {
    var scalars = typed.unicodeScalars.drop(while: \.properties.isWhitespace)
    while scalars.last?.properties.isWhitespace == true { scalars.removeLast() }
    return try? String(scalars).normalised(as: "email", length: EmailAddress.length)
  }
}
