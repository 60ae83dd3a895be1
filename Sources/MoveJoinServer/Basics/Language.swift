import Postgres

enum Language: String {
  case english = "en"
  case ukrainian = "uk"

  /// The language that an `Accept-Language` header prefers, of those that there are.
  init?(accepted header: String) {
    guard let best = preferred(in: header, { Language(rawValue: String($0.prefix { $0 != "-" })) }) else {
      return nil
    }
    self = best
  }

  /// The name in this language, from the one table in reach that has `name` and `name_uk`.
  var nameColumn: SQL { self == .ukrainian ? "coalesce(name_uk, name)" : "name" }
}
