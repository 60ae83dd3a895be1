import Foundation

extension String {
  /// The text without the differences that a reader ignores: case, accents, ligatures and invisible characters.
  ///
  /// Spaces and punctuation stay, and every kind of apostrophe becomes `'`. Stored search keys come from this,
  /// so a change here needs a migration that queues them for `SearchKeyRewriter`.
  var folded: [Unicode.Scalar] {
    // Apostrophes go first, because Unicode takes some of them apart into a space and an accent.
    let text = withPlainApostrophes
    let decomposed = text.isASCII ? text : text.decomposedStringWithCompatibilityMapping
    var result: [Unicode.Scalar] = []
    for scalar in decomposed.lowercased().unicodeScalars {
      if scalar.isInvisible || scalar.properties.generalCategory == .format { continue }
      if scalar.isApostrophe {
        result.append("'")
      } else if let plain = Self.plainSpellings[scalar] ?? Self.morePlainSpellings[scalar] {
        result += plain.unicodeScalars
      } else if !scalar.isMark || scalar.isUnspaced {
        // Thai and its neighbours write vowels as marks. Without them, a short word would be found all over.
        result.append(scalar)
      }
    }
    return result
  }

  private static let morePlainSpellings: [Unicode.Scalar: String] = [
    "æ": "ae", "œ": "oe", "þ": "th", "ð": "d", "ħ": "h", "ŧ": "t",
    // Persian and Arabic keyboards give different characters for the same two letters.
    "\u{06CC}": "\u{064A}", "\u{06A9}": "\u{0643}",
    // The Arabic tatweel only stretches a word.
    "\u{0640}": "",
  ]

  /// In Ukrainian, an apostrophe before я, ю, є or ї is part of a word's spelling and parts nothing, so it is
  /// dropped. Keyboards that lack it make people type a quotation mark or an asterisk there.
  private var withPlainApostrophes: String {
    let scalars = Array(unicodeScalars)
    var result = UnicodeScalarView()
    for (index, scalar) in scalars.enumerated() {
      let followsCyrillic = index > 0 && scalars[index - 1].isCyrillic
      let mayBeApostrophe = scalar.isApostrophe || scalar == "\"" || scalar == "*" || scalar == "”"
      if followsCyrillic, mayBeApostrophe, index + 1 < scalars.count,
        "яюєїЯЮЄЇ".unicodeScalars.contains(scalars[index + 1])
      {
        continue
      }
      result.append(scalar.isApostrophe ? "'" : scalar)
    }
    return String(result)
  }
}

/// One word of a folded text.
struct FoldedWord {
  /// The pieces between its apostrophes: "d" and "escalade".
  let parts: [String]

  /// The word without its apostrophes.
  var whole: String { parts.joined() }

  /// The whole word, and what follows each apostrophe: "descalade" and "escalade". Arabic joins its article to
  /// a word with no apostrophe, so what follows that counts too.
  var beginnings: [String] {
    let afterApostrophes: [String] = parts.indices.prefix(Self.mostParts).compactMap { index in
      let rest = parts[index...].joined()
      return index > 0 && Self.englishEndings.contains(rest) ? nil : rest
    }
    let afterArticle = whole.trimmingPrefix(Self.arabicArticle)
    let hasArticle = afterArticle.count > 1 && afterArticle.count < whole.count
    return hasArticle ? afterApostrophes + [String(afterArticle)] : afterApostrophes
  }

  private static let arabicArticle = "\u{0627}\u{0644}"

  /// No real word has more, and the limit keeps a string of apostrophes from filling the index.
  private static let mostParts = 4
  /// What follows the apostrophe in "let's" or "we'll" is not a word that anyone looks for.
  private static let englishEndings: Set = ["s", "t", "d", "m", "ll", "re", "ve"]

  static func all(in folded: some Collection<Unicode.Scalar>) -> [FoldedWord] {
    folded.split { !$0.isLetterOrDigit && !$0.isMark && $0 != "'" }
      .map { FoldedWord(parts: $0.split(separator: "'").map { String(scalars: $0) }) }
      .filter { !$0.parts.isEmpty }
  }
}
