import Foundation
import MoveJoinCore
import Testing

private let folder = URL(filePath: #filePath).appending(path: "../../../../languages").standardized
let testLanguages = try! Languages(
  files: ["en.json", "uk.json"].reduce(into: [:]) {
    $0[$1] = Array(try Data(contentsOf: folder.appending(path: $1)))
  })

struct LanguageTests {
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
