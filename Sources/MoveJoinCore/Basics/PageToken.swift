/// Where a page ended: its last row's place in the list's order. It grants nothing, so it is not signed.
package struct PageToken: Equatable, Sendable {
  let list: String
  package let position: Int64
  package let id: Int64

  package init(list: String, position: Int64, id: Int64) {
    self.list = list
    self.position = position
    self.id = id
  }

  package init?(_ text: String) {
    let parts = text.utf8.split(separator: UInt8(ascii: "."), maxSplits: 2).map {
      String(decoding: $0, as: UTF8.self)
    }
    // The bound keeps a position within the times that PostgreSQL takes.
    guard parts.count == 3, let position = Int64(parts[1], radix: 36), (0..<1 << 60).contains(position),
      let id = Int64(parts[2], radix: 36), id >= 0
    else { return nil }
    self.init(list: parts[0], position: position, id: id)
    guard self.text == text else { return nil }
  }

  package var text: String { "\(list).\(String(position, radix: 36)).\(String(id, radix: 36))" }
}
