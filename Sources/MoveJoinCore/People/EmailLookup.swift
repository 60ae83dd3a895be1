/// How to find the account that a typed mail address belongs to.
package struct EmailLookup: Sendable {
  /// What all spellings of the mail address share.
  package let sharedKey: String
  /// Every `email_key` that its account may be stored under, the closest to what was typed first.
  package let keys: [String]

  /// Nil if no account can have it.
  package init?(_ typed: String) {
    guard let address = try? EmailAddress(typed) else { return nil }
    sharedKey = address.key
    keys = [address.key]
  }
}
