/// Where a page ended: its last row's place in the list's order. It grants nothing, so it is not signed.
package struct PageToken: Equatable, Sendable {
  let list: String
  let position: Int64
  let id: Int64

  init(list: String, position: Int64, id: Int64) {
    self.list = list
    self.position = position
    self.id = id
  }

  package init?(_ text: String) {
    let parts = text.utf8.split(separator: UInt8(ascii: "."), maxSplits: 2).map {
      String(decoding: $0, as: UTF8.self)
    }
    // The bound keeps a position within the times that PostgreSQL takes.
    guard parts.count == 3, let position = Int64(parts[1], radix: 36), (0..<1 << 58).contains(position),
      let id = Int64(parts[2], radix: 36), id >= 0
    else { return nil }
    self.init(list: parts[0], position: position, id: id)
    guard self.text == text else { return nil }
  }

  package var text: String { "\(list).\(String(position, radix: 36)).\(String(id, radix: 36))" }
}

/// A request for one page of a list.
struct Page {
  private let list: String
  private let size: Int
  /// Nil for the first page.
  let after: PageToken?

  /// One row more than the page holds, to learn whether another follows.
  var limit: Int { size + 1 }

  init(of list: String, size: Int32, token: String, standard: Int = 20, most: Int = 100) throws(Failure) {
    guard size >= 0 else { throw .invalid("page_size", "must not be negative") }
    self.list = list
    self.size = size == 0 ? standard : min(Int(size), most)
    after = token.isEmpty ? nil : PageToken(token)
    guard token.isEmpty || after?.list == list else {
      throw .invalid("page_token", "must be the next_page_token of the previous page of this list")
    }
  }

  /// Cuts up to `limit` rows down to the page, and returns the next page's token.
  func finish<Item>(_ items: inout [Item], key: (Item) -> (position: Int64, id: Int64)) -> String {
    guard items.count > size else { return "" }
    items.removeLast(items.count - size)
    let last = key(items[size - 1])
    return PageToken(list: list, position: last.position, id: last.id).text
  }
}
