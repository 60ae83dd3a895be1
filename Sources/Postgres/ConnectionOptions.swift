import CPostgres

/// What a URL says, by libpq's keywords.
package struct ConnectionOptions: Sendable {
  package var values: [String: String] = [:]

  /// Empty if the URL cannot be read, which connecting reports.
  package init(url: String) {
    guard let options = PQconninfoParse(url, nil) else { return }
    defer { PQconninfoFree(options) }
    for option in sequence(first: options, next: { $0 + 1 }).prefix(while: { $0.pointee.keyword != nil }) {
      values[String(cString: option.pointee.keyword)] = option.pointee.val.map { String(cString: $0) }
    }
  }

  /// As a connection string: `keyword='value'` pairs.
  package var text: String {
    values.map { keyword, value in
      "\(keyword)='\(value.unicodeScalars.map { $0 == "'" || $0 == "\\" ? "\\\($0)" : "\($0)" }.joined())'"
    }.joined(separator: " ")
  }
}
