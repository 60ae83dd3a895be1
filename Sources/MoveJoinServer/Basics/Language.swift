import HTTPServer
import Postgres

enum Language: String {
  case english = "en"
  case ukrainian = "uk"

  /// The language that an `Accept-Language` header prefers, of those that there are.
  init?(acceptedBy request: Request) {
    let best = request.headers.preferred("accept-language") {
      Language(rawValue: String($0.prefix { $0 != "-" }))
    }
    guard let best else { return nil }
    self = best
  }

  /// The name in this language, from the one table in reach that has `name` and `name_uk`.
  var nameColumn: SQL { self == .ukrainian ? "coalesce(name_uk, name)" : "name" }
}
