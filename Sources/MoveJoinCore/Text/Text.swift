import Foundation

extension String {
  /// The text as it is stored: trimmed, in NFC, and within `length` Unicode scalars.
  package func checked(as field: String, length: ClosedRange<Int>, allowingLines: Bool = false)
    throws(Failure)
    -> String
  {
    var scalars = unicodeScalars.drop(while: \.properties.isWhitespace)
    while scalars.last?.properties.isWhitespace == true { scalars.removeLast() }
    let text = try String(scalars).normalised(as: field, length: length)
    for scalar in text.unicodeScalars where scalar.properties.generalCategory == .control {
      guard allowingLines, ["\n", "\r", "\t"].contains(scalar) else {
        throw .invalid(
          field, "must not contain the control character U+\(String(format: "%04X", scalar.value))")
      }
    }
    return text
  }

  /// The text in NFC, within `length` Unicode scalars.
  package func normalised(as field: String, length: ClosedRange<Int>) throws(Failure) -> String {
    // Normalising is slow on a long run of accents, and shrinks nothing to under a quarter.
    let isHopeless = utf8.count > length.upperBound * 16
    let text = isHopeless || utf8.allSatisfy { $0 < 0x80 } ? self : precomposedStringWithCanonicalMapping
    guard length.contains(text.unicodeScalars.count) else {
      let range = length.lowerBound > 0 ? "\(length.lowerBound) to" : "at most"
      throw .invalid(field, "must be \(range) \(length.upperBound) characters long")
    }
    return text
  }

  /// The runs of letters and digits, without regard to case, accents and apostrophes.
  ///
  /// Stored search keys come from this, so a change here needs them rewritten.
  package var searchWords: [String] {
    let decomposed = utf8.allSatisfy { $0 < 0x80 } ? self : decomposedStringWithCompatibilityMapping
    var folded = String.UnicodeScalarView()
    for scalar in decomposed.lowercased().unicodeScalars {
      if let plain = Self.foldings[scalar] {
        folded += plain.unicodeScalars
        continue
      }
      switch scalar.properties.generalCategory {
      case .nonspacingMark, .spacingMark, .enclosingMark, .format: break
      case .lowercaseLetter, .uppercaseLetter, .otherLetter, .modifierLetter, .decimalNumber:
        folded.append(scalar)
      default: folded.append(" ")
      }
    }
    return folded.split(separator: " ").map { String(Substring.UnicodeScalarView($0.prefix(40))) }
  }

  /// Apostrophes, and letters whose accent Unicode does not take apart.
  private static let foldings: [Unicode.Scalar: String] = [
    "'": "", "’": "", "ʼ": "", "‘": "", "`": "", "ʻ": "",
    "ł": "l", "ø": "o", "đ": "d", "ı": "i", "ß": "ss", "ς": "σ",
  ]
}
