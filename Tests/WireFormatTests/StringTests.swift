import Testing

@testable import WireFormat

/// Both ways of making a string must agree with the standard library's decoder. Linux takes the fast one
/// by itself, so the one for older Apple systems is called directly.
@Suite struct StringTests {
  /// The bytes on each side of every boundary in UTF-8's table.
  static let edges = hex("00 7F 80 8F 90 9F A0 BF C0 C1 C2 DF E0 E1 EC ED EE EF F0 F1 F3 F4 F5 FF")

  func isReadCorrectly(_ bytes: [UInt8], after prefix: Int = 0) throws -> Bool {
    let isValid = !transcode(bytes.makeIterator(), from: UTF8.self, to: UTF8.self, stoppingOnError: true) {
      _ in
    }
    return try ByteCursor.reading(Array(repeating: 0xFF, count: prefix) + bytes) { input in
      var cursor = input
      cursor.advance(by: prefix)
      return [cursor.string(), cursor.portableString()].allSatisfy { text in
        text.map { Array($0.utf8) } == (isValid ? bytes : nil)
      }
    }
  }

  @Test(arguments: edges) func shortSequences(first: UInt8) throws {
    for second in Self.edges {
      for rest in ["", "7F", "80", "BF", "C2", "80 80", "BF BF", "80 7F", "80 C2"].map(hex) {
        #expect(try isReadCorrectly([first, second] + rest), "\([first, second] + rest)")
        #expect(try isReadCorrectly([first, second] + rest, after: 8), "\([first, second] + rest)")
      }
    }
  }

  @Test func damageAtEveryPlaceInLongText() throws {
    var random = Seeded()
    let letters = ["a", "b", " ", "ї", "ж", "é", "\u{80}", "\u{7FF}", "€", "😀", "\u{FFFD}"]
    for _ in 0..<10000 {
      let kinds = letters.prefix(.random(in: 1...letters.count, using: &random))
      var bytes = (0..<random.next() % 24).flatMap { _ in (kinds.randomElement(using: &random) ?? "").utf8 }
      switch (random.next() % 3, bytes.indices.randomElement(using: &random)) {
      case (0, let place?): bytes[place] = Self.edges.randomElement(using: &random) ?? 0
      case (1, let place?): bytes.removeLast(place)
      default: break
      }
      #expect(try isReadCorrectly(bytes, after: Int(random.next() % 9)), "\(bytes)")
    }
  }

  @Test func aCutEmojiIsNotRepaired() throws {
    #expect(try ByteCursor.reading(hex("F0 9F 98")) { $0.portableString() } == nil)
  }
}
