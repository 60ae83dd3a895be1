import MoveJoinCore
import Testing

@Suite struct SearchTextTests {
  /// The test that the database makes.
  private func finds(_ query: String, in text: String) -> Bool {
    let indexed = SearchText.indexed(text).utf8.split(separator: UInt8(ascii: " "))
    let wanted = SearchText.queryWords(query)
    return !wanted.isEmpty && wanted.allSatisfy { word in indexed.contains { $0.starts(with: word.utf8) } }
  }

  @Test(arguments: [
    ("escalade", "Séance d'escalade"), ("d’escal", "Séance d'escalade"), ("arena", "Calcio all’Arena"),
    ("or", "Ballon d'Or"), ("roll", "Rock'n'roll"), ("obrien", "O´Brien"), ("івуар", "Кот-д'Івуар"),
    ("フットサル", "週末にフットサルをしましょう"), ("ﾌｯﾄｻﾙ", "週末にフットサルをしましょう"), ("末", "週末に"),
    ("futsal", "週末futsalを"), ("5人制", "週末の5人制サッカー"), ("篮球", "周末一起打篮球"), ("球", "周末一起打篮球"),
    ("ฟุตบอล", "ชวนเล่นฟุตบอลวันเสาร์"), ("បាល់ទាត់", "លេងបាល់ទាត់"), ("풋살", "주말풋살모임"),
    ("coeur", "Sacré-Cœur"), ("cœur", "Sacre Coeur"), ("traening", "Træning"), ("final", "ﬁnal"),
    ("ijs", "Ĳsbaan"), ("fussball", "FUẞBALL"), ("thor", "Þór"), ("کشتی", "كشتي"),
    ("football", "foot\u{00AD}ball"), ("football", "foot\u{3164}ball"),
  ])
  func aWordIsFound(query: String, text: String) {
    #expect(finds(query, in: text))
  }

  @Test(arguments: [
    ("scalade", "Séance d'escalade"), ("ll", "We'll play"), ("яч", "М’яч"), ("ball", "Football"),
    ("サッカー", "週末にフットサルをしましょう"), ("球篮", "周末一起打篮球"), ("วิ่ง", "ช่วงเย็น"), ("バスケ", "パスケース"),
  ])
  func anotherWordIsNot(query: String, text: String) {
    #expect(!finds(query, in: text))
  }

  @Test func everyMarkForAnApostropheFindsEveryOther() {
    let marks = "'’‘`´ʼʻʹ′‛＇ꞌ".map(String.init)
    for (before, after, marks) in [("м", "яч", marks + ["\"", "*", ""]), ("l", "viv", marks + [""])] {
      for typed in marks {
        for stored in marks {
          #expect(finds(before + typed + after, in: before + stored + after), "\(typed) for \(stored)")
        }
      }
    }
  }

  @Test func theFirstReleaseFindsWhatThisOneWrites() {
    #expect(SearchText.indexed("Cœur d´or") == " coeur cœur d dor or")
    #expect(SearchText.indexed("バスケ").unicodeScalars.split(separator: " ").map(String.init).contains("ハスケ"))
    #expect(SearchText.cityKeys("Næstved") == ["næstved", "naestved~"])
  }

  @Test func noTextMakesAnIndexManyTimesItsSize() {
    let ideographs = String(scalars: (0x4E00..<0x4E00 + 2000).compactMap(Unicode.Scalar.init))
    let apostrophes = (0..<500).map(String.init).joined(separator: "'")
    let marks = "ก" + String(repeating: "\u{0E48}", count: 2000)
    for text in [ideographs, apostrophes, marks] {
      #expect(SearchText.indexed(text).utf8.count < text.utf8.count * 4)
    }
  }

  @Test(arguments: [
    ("Франківськ", "Івано-Франківськ"), ("de jan", "Rio de Janeiro"), ("ascq", "Villeneuve-d'Ascq"),
    ("L´viv", "Lviv"), ("hawaii", "Hawaiʿi"), ("Naestved", "Næstved"), ("Duesseldorf", "Düsseldorf"),
    ("aarhus", "Århus"), ("Stryi", "Стрий"), ("Podilskyi", "Кам’янець-Подільський"),
    ("Yizhakevych", "Їжакевич"),
    ("Zghurivka", "Згурівка"), ("กรุงเทพ", "กรุงเทพมหานคร"),
  ])
  func aCityIsFound(query: String, name: String) {
    let keys = SearchText.cityKeys(name: name, otherNames: [])
    #expect(keys.contains { $0.utf8.starts(with: SearchText.cityPrefix(query).utf8) })
    #expect(keys.filter(SearchText.isNameKey) == [SearchText.nameKey(name)])
  }
}
