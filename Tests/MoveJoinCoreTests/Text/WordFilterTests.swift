import MoveJoinCore
import Testing

@Suite struct WordFilterTests {
  private let filter = WordFilter(
    list: """
      hell
      whore
      merde
      buy pill*
      g-spot
      a$$
      f*ck
      🖕
      🇷🇺
      м'ясо
      "casino",
      - poker
      """)

  private func allows(_ text: String) -> Bool { (try? filter.check(["text": text])) != nil }

  @Test(arguments: [
    "He'll bring the ball", "he’ll", "He´ll", "Who're you?", "he-ll", "What to buy. Pillows", "buy, pills",
    "to buy - pillows", "buy (pillows)", "a ball", "a $5 fee", "f ck", "👍", "🇫🇷🇺🇦", "ясо",
  ])
  func aHarmlessTextIsAllowed(text: String) {
    #expect(allows(text))
  }

  @Test(arguments: [
    "HELL!", "hell's bells", "'hell'", "d'merde", "buy-pills", "buy *pills*", "buy \"pills\"", "G spot",
    "A$$",
    "F*CK", "no🖕", "🖕🏽", "🖕\u{FE0F}", "🇺🇦🇷🇺", "мясо", "М’ясо", "casino", "poker",
  ])
  func aListedOneIsRefused(text: String) {
    #expect(!allows(text))
  }

  @Test func aDoubtfulListGetsWarnings() {
    #expect(WordFilter(list: "# Words\n\nhell\n🖕\nbuy pill*\n").warnings == [])
    #expect(
      WordFilter(list: "# Words\n\u{200B}\n").warnings == ["there are no entries, so every word is allowed"])
    let warnings = WordFilter(list: "---\nb*d\nf***\nhell, damn\n*\n").warnings
    #expect(warnings.count == 3)
    #expect(warnings[0].hasPrefix("line 1 and 1 more have only punctuation"))
    #expect(warnings[1].hasPrefix("line 2 and 1 more have a *"))
    #expect(warnings[2].hasPrefix("line 4 has a comma"))
  }
}
