/// An address that is safe to put in a mail's header.
package struct EmailAddress: Sendable {
  /// As it was typed.
  package let text: String

  /// What two spellings of one address share.
  package var key: String { text.lowercased() }

  package init(_ typed: String, field: String = "email") throws(Failure) {
    text = try typed.checked(as: field, length: 1...254)
    let parts = text.unicodeScalars.split(separator: "@", omittingEmptySubsequences: false)
    let hasEmptyPart = parts.contains {
      $0.split(separator: ".", omittingEmptySubsequences: false).contains { $0.isEmpty }
    }
    let hasStrayCharacter = text.unicodeScalars.contains {
      $0.properties.isWhitespace || $0.properties.generalCategory == .format
        || "<>()[],;:\"\\".unicodeScalars.contains($0)
    }
    guard parts.count == 2, !hasEmptyPart, !hasStrayCharacter else {
      throw .invalid(field, "must be an address such as ann@example.org")
    }
  }
}
