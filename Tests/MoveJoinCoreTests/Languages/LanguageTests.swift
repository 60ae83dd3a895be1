import Foundation
import MoveJoinModels
import Testing

@testable import MoveJoinCore

private let folder = URL(filePath: #filePath).appending(path: "../../../../languages").standardized
let testLanguages = try! Languages(
  files: FileManager.default.contentsOfDirectory(atPath: folder.path).reduce(into: [:]) {
    $0[$1] = Array(try Data(contentsOf: folder.appending(path: $1)))
  })

struct LanguageTests {
  @Test(arguments: testLanguages.codes)
  func everyNoticeAndPhraseHasWordsInEveryLanguage(code: String) {
    let catalogue = testLanguages.stored(code).catalogue
    let needed =
      NoticeKind.allCases.filter { $0 != .unspecified }.map(\.description) + Phrase.allCases.map(\.rawValue)
    let present = Array(catalogue.notices.keys) + catalogue.phrases.keys
    #expect(Set(needed).subtracting(present) == [], "languages/\(code).json lacks these")
    #expect(Set(present).subtracting(needed) == [], "nothing uses these of languages/\(code).json")
  }

  @Test func aValueIsNeverReadAsABlank() {
    #expect(testLanguages.english.text(.andMore, ["count": "{count}"]) == "And {count} more.")
  }

  @Test func aNameFallsBackToEnglish() {
    let ukrainian = testLanguages.stored("uk")
    #expect(ukrainian.name(ofCity: StoredName(english: "Kyiv", ukrainian: "Київ")) == "Київ")
    #expect(ukrainian.name(ofCity: StoredName(english: "Lyon")) == "Lyon")
    #expect(testLanguages.stored("gone").code == "en")
  }

  @Test func aBrokenFileIsNamed() {
    let error = #expect(throws: BadSetting.self) { try Languages(files: ["en.json": Array("{}".utf8)]) }
    #expect(error?.description.contains("languages/en.json") == true)
  }
}
