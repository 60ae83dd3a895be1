/// How an activity's text is stored for searching, and how a query is folded to meet it.
package enum SearchText {
  /// In Unicode scalars. Indexed words and a query's words are cut to the same length, so they still meet.
  static let longestWord = 40

  /// Where no spaces show the words, every stretch of this many characters is indexed as one.
  private static let stretchLength = 3

  /// A text as the `words` column holds it: each word once, after a space.
  package static func indexed(_ text: String) -> String {
    // The first release's words are among them, so that it finds what this release has written.
    var keys = Set(text.searchWords)
    for word in words(in: text) {
      keys.formUnion((word.isUnspaced ? stretches(of: word) : word.beginnings).map(shortened))
    }
    return keys.sorted().map { " \($0)" }.joined()
  }

  /// A text matches when each of these begins one of its indexed words.
  package static func queryWords(_ query: String) -> [String] {
    let wanted = words(in: query).flatMap { word in
      guard word.isUnspaced else { return [word.whole] }
      // The last stretches are short, and only repeat the end of the last full one.
      let all = stretches(of: word)
      return Array(all.prefix(max(1, all.count - stretchLength + 1)))
    }
    var seen = Set<String>()
    return wanted.map(shortened).filter { seen.insert($0).inserted }
  }

  /// A word also ends where a script without spaces begins or ends, as in "週末futsal".
  private static func words(in text: String) -> [FoldedWord] {
    var spaced: [Unicode.Scalar] = []
    for scalar in text.folded {
      if let previous = spaced.last, previous.isUnspaced != scalar.isUnspaced { spaced.append(" ") }
      spaced.append(scalar)
    }
    return FoldedWord.all(in: spaced)
  }

  /// One stretch begins at each character: "フットサル" gives "フット", "ットサ", "トサル", "サル" and "ル".
  private static func stretches(of word: FoldedWord) -> [String] {
    var characters: [String] = []
    for scalar in word.whole.unicodeScalars {
      let continuesKoreanSyllable = (0x1160...0x11FF).contains(scalar.value)
      if characters.isEmpty || !scalar.isMark && !continuesKoreanSyllable { characters.append("") }
      characters[characters.count - 1].unicodeScalars.append(scalar)
    }
    return characters.indices.map { characters[$0...].prefix(stretchLength).joined() }
  }

  private static func shortened(_ word: String) -> String {
    String(scalars: word.unicodeScalars.prefix(longestWord))
  }
}

extension FoldedWord {
  fileprivate var isUnspaced: Bool { parts.first?.unicodeScalars.first?.isUnspaced == true }
}
