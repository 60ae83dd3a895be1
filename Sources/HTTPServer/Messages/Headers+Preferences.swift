/// Reads the headers that list what a client would like, such as `Accept` and `Accept-Language`.
/// Their items are compared in lower case and without their parameters.
extension Headers {
  /// Whether the list names `item`, other than to turn it down with `q=0`.
  package func list(_ lowerCaseName: String, accepts item: String) -> Bool {
    weightedItems(lowerCaseName).contains { $0.item == item && $0.weight > 0 }
  }

  /// The item with the most weight, of those that `choice` knows. Of equals, the first wins.
  package func preferred<Choice>(_ lowerCaseName: String, _ choice: (Substring) -> Choice?) -> Choice? {
    let known = weightedItems(lowerCaseName).filter { $0.weight > 0 && choice($0.item) != nil }
    return known.max { $0.weight < $1.weight }.flatMap { choice($0.item) }
  }

  /// The first item, which for `Content-Type` is the media type.
  package func firstItem(_ lowerCaseName: String) -> Substring? { weightedItems(lowerCaseName).first?.item }

  private func weightedItems(_ lowerCaseName: String) -> [(item: Substring, weight: Double)] {
    guard let list = self[lowerCaseName] else { return [] }
    // No real list is this long, and one of thousands of items would take milliseconds to read.
    let plain = String(
      decoding: list.utf8.prefix(1024).filter { !$0.isBlank }.map(\.lowercased), as: UTF8.self)
    return plain.utf8.split(separator: UInt8(ascii: ",")).compactMap { entry in
      let parts = entry.split(separator: UInt8(ascii: ";")).map(Substring.init)
      let weight = parts.dropFirst().first { $0.hasPrefix("q=") }.map { Double($0.dropFirst(2)) ?? 0 }
      return parts.first.map { ($0, weight ?? 1) }
    }
  }
}
