/// The kinds of character that folding tells apart.
extension Unicode.Scalar {
  var isLetterOrDigit: Bool {
    switch properties.generalCategory {
    case .lowercaseLetter, .uppercaseLetter, .otherLetter, .modifierLetter, .decimalNumber: true
    default: false
    }
  }

  /// Whether it is an accent, a vowel sign or the like, which is written on the letter before it.
  var isMark: Bool {
    switch properties.generalCategory {
    case .nonspacingMark, .spacingMark, .enclosingMark: true
    default: false
    }
  }

  /// Whether keyboards, word processors or transliterations give it for an apostrophe.
  package var isApostrophe: Bool { Self.apostrophes.contains(self) }

  private static let apostrophes = Set("'`´ʹʻʼʽʾʿˈˊˋ΄՚׳᾽᾿‘’‛′‵❛❜Ꞌꞌ＇｀\u{0374}\u{1FEF}\u{1FFD}".unicodeScalars)

  package var isCyrillic: Bool { (0x400...0x52F).contains(value) }

  /// Whether its script puts no spaces between words. Korean has spaces, but leaves them out of compounds.
  var isUnspaced: Bool {
    switch value {
    case ..<0x0E00: false
    case 0x0E00...0x0EFF: true  // Thai and Lao
    case 0x1000...0x109F: true  // Myanmar
    case 0x1100...0x11FF: true  // The letters that Korean syllables are taken apart into
    case 0x1780...0x17FF: true  // Khmer
    case 0x1950...0x19DF, 0x1A20...0x1AAF: true  // The Tai scripts
    case 0x1B00...0x1B7F, 0xA980...0xA9DF: true  // Balinese and Javanese
    case 0x3005, 0x3040...0x312F, 0x31F0...0x31FF: true  // Kana, Bopomofo and the repetition mark
    case 0xA000...0xA48F: true  // Yi
    default: properties.isIdeographic
    }
  }
}
