import Foundation

extension String {
  /// The runs of letters and digits, without regard to case, accents and the common apostrophes.
  ///
  /// This rule never changes. The first release searches by it, and may be serving the same rows. The codes
  /// of imported sports are made from it too. `folded` is the fuller rule.
  package var searchWords: [String] {
    let decomposed = isASCII ? self : decomposedStringWithCompatibilityMapping
    var letters = String.UnicodeScalarView()
    for scalar in decomposed.lowercased().unicodeScalars {
      if let plain = Self.plainSpellings[scalar] {
        letters += plain.unicodeScalars
      } else if scalar.isLetterOrDigit {
        letters.append(scalar)
      } else if !scalar.isMark, scalar.properties.generalCategory != .format {
        letters.append(" ")
      }
    }
    return letters.split(separator: " ").map { String(scalars: $0.prefix(SearchText.longestWord)) }
  }

  /// Apostrophes, and letters whose accent Unicode does not take apart.
  static let plainSpellings: [Unicode.Scalar: String] = [
    "'": "", "’": "", "ʼ": "", "‘": "", "`": "", "ʻ": "",
    "ł": "l", "ø": "o", "đ": "d", "ı": "i", "ß": "ss", "ς": "σ",
  ]

  package init(scalars: some Sequence<Unicode.Scalar>) { self.init(UnicodeScalarView(scalars)) }
}
