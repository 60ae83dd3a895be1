/// How a text is stored for searching, and how a query is folded to meet it.
package enum SearchText {
  /// A text as the `words` column holds it: each word once, after a space.
  package static func indexed(_ text: String) -> String {
    Set(text.searchWords).sorted().map { " \($0)" }.joined()
  }

  /// A text matches when each of these begins one of its indexed words.
  package static func queryWords(_ query: String) -> [String] { query.searchWords }

  /// A city matches when this begins one of its keys.
  package static func cityPrefix(_ query: String) -> String { query.searchWords.joined(separator: " ") }

  /// The rows of `city_search_keys` for one of a city's names.
  package static func cityKeys(_ name: String) -> [String] {
    let key = String(cityPrefix(name).unicodeScalars.prefix(300))
    return key.isEmpty ? [] : [key]
  }
}
