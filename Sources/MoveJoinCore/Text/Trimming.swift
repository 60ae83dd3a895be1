extension String {
  /// The text without white space and invisible characters at its ends, where pasting often leaves them.
  package var trimmed: String {
    let scalars = unicodeScalars
    guard let first = scalars.firstIndex(where: { !$0.isBlank }),
      let last = scalars.lastIndex(where: { !$0.isBlank })
    else { return "" }
    let shaping = scalars[last...].dropFirst().prefix { $0.shapes(scalars[last]) }
    return String(scalars[first..<shaping.endIndex])
  }
}

extension Unicode.Scalar {
  /// Whether it draws nothing, although Unicode does not call it white space.
  var isInvisible: Bool {
    switch value {
    case ..<0x80: false
    // The blank Braille cell, annotation marks, what is left of a pasted picture, and the null notehead.
    case 0x2800, 0xFFF9...0xFFFC, 0x1D159: true
    default: properties.isDefaultIgnorableCodePoint
    }
  }

  fileprivate var isBlank: Bool { properties.isWhitespace || isInvisible }

  /// Whether this invisible character chooses how `base`, which it follows, is drawn.
  fileprivate func shapes(_ base: Unicode.Scalar) -> Bool {
    let isTag = (0xE0020...0xE007F).contains(value)
    // Tags turn the black flag into that of England, Scotland or Wales.
    if isTag { return base == "🏴" }
    // A joiner after a virama makes the final form of a consonant in several Indian scripts.
    if properties.isJoinControl { return base.properties.canonicalCombiningClass == .virama }
    let isMongolian = (0x1820...0x18AA).contains(base.value)
    let hasVariants = base.properties.isEmoji || base.properties.isIdeographic || isMongolian
    return properties.isVariationSelector && hasVariants && !base.isASCII
  }
}
