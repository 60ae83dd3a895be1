/// How a city's names are stored in `city_search_keys`.
///
/// A *name key* stands for one whole name, and tells the importer which city a row means. A *derived key*, such
/// as a later word of a name, only helps a search. It ends in `~`, so that no release's importer takes Orange
/// for its neighbour East Orange.
extension SearchText {
  /// In Unicode scalars: short enough for an index, however far folding expands a name.
  private static let longestKey = 300

  /// A city matches when this begins one of its keys.
  package static func cityPrefix(_ query: String) -> String {
    cityWords(in: query).map(\.whole).joined(separator: " ")
  }

  /// Empty for a name that has no letter or digit.
  package static func nameKey(_ name: String) -> String {
    String(scalars: name.searchWords.joined(separator: " ").unicodeScalars.prefix(longestKey))
  }

  package static func isNameKey(_ key: String) -> Bool { key.utf8.last != UInt8(ascii: "~") }

  /// The name's own key, and those that are derived from it.
  package static func cityKeys(_ name: String) -> [String] {
    let own = nameKey(name)
    guard !own.isEmpty else { return [] }
    let words = cityWords(in: name)
    var derived: Set<String> = []
    for (index, word) in words.enumerated() {
      let laterWords = words[(index + 1)...].map { " \($0.whole)" }.joined()
      derived.formUnion(word.beginnings.map { $0 + laterWords })
    }
    derived.remove(own)
    return [own] + derived.sorted().map(derivedKey)
  }

  /// All of a city's keys. `name` is the one that is shown, so it is also found by its Latin spellings.
  package static func cityKeys(name: String, otherNames: [String]) -> Set<String> {
    let keys = Set(cityKeys(name) + otherNames.flatMap(otherNameKeys))
    let spelledInLatin = LatinSpelling.all(of: name).flatMap(cityKeys).filter { !keys.contains($0) }
    return keys.union(spelledInLatin.map { isNameKey($0) ? derivedKey($0) : $0 })
  }

  /// A large city has a hundred other names, and each key makes a search by one letter slower. So only
  /// the Cyrillic names, which Ukrainian readers type, are found by their later words.
  package static func otherNameKeys(_ name: String) -> [String] {
    if name.unicodeScalars.first?.isCyrillic == true { return cityKeys(name) }
    let own = nameKey(name)
    guard !own.isEmpty else { return [] }
    let folded = name.isASCII ? own : cityPrefix(name)
    return folded == own ? [own] : [own, derivedKey(folded)]
  }

  private static func derivedKey(_ text: String) -> String {
    String(scalars: text.unicodeScalars.prefix(longestKey)) + "~"
  }

  /// Marks are dropped in every script. Most names are stored only as keys, which never had them.
  private static func cityWords(in name: String) -> [FoldedWord] {
    FoldedWord.all(in: name.folded.filter { !$0.isMark })
  }
}
