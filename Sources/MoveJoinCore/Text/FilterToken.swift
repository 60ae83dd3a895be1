/// What the word filter compares: a text is a row of these, and so is each entry of the list.
enum FilterToken: Hashable, Sendable {
  case word(String)
  /// Punctuation that ends a clause. No phrase reaches across it.
  case stop(String)
  /// Any other sign, such as an apostrophe, a `$` or an emoji.
  case symbol(String)

  var isSymbol: Bool { if case .symbol = self { true } else { false } }

  static func all(in text: String) -> [FilterToken] {
    var tokens: [FilterToken] = []
    var rest = text.folded[...]
    while let first = rest.first {
      let word = rest.prefix { $0.isLetterOrDigit || $0.isMark }
      if !word.isEmpty {
        tokens.append(.word(String(scalars: word)))
        rest.removeFirst(word.count)
        // Before another word, a hyphen or an underscore is as good as a space.
        let isHyphenated = rest.first.map("-‐_".unicodeScalars.contains) == true
        if isHyphenated, rest.dropFirst().first?.isLetterOrDigit == true { rest.removeFirst() }
        continue
      }
      // A flag is a pair of letters, and the halves of two neighbouring flags must not make a third.
      let sign = rest.prefix(1 + (rest.prefix(2).allSatisfy(\.isHalfOfFlag) ? 1 : 0))
      rest.removeFirst(sign.count)
      if first.properties.isWhitespace || first.properties.isEmojiModifier { continue }
      tokens.append(first.endsClause ? .stop(String(scalars: sign)) : .symbol(String(scalars: sign)))
    }
    return tokens
  }
}

extension Unicode.Scalar {
  fileprivate var isHalfOfFlag: Bool { (0x1F1E6...0x1F1FF).contains(value) }

  fileprivate var endsClause: Bool {
    properties.isTerminalPunctuation || properties.isDash || "()[]•|".unicodeScalars.contains(self)
  }
}
