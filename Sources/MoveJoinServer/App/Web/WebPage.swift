import Foundation
import MoveJoinCore
import MoveJoinModels

/// What the one HTML page says about itself, to a browser and to whatever draws a link's preview.
struct WebPage {
  var title = "MoveJoin"
  var description: String
  var isIndexed = true
  let language: Language

  init(in language: Language) {
    self.language = language
    description = language.text(.siteDescription)
  }

  /// No count of places: a preview outlives it. Search engines are kept off, since a page ends with its activity.
  mutating func describe(_ record: ActivityRecord) {
    if !record.title.isEmpty { title = record.title }
    let start = record.startsAt?.formatted(
      language.text(.previewPattern), in: record.zone, locale: language.code)
    let when = record.status == .cancelled ? language.text(.cancelled) : start
    description = [when, record.place(in: language)].compactMap(\.self).joined(separator: " · ")
    isIndexed = false
  }

  /// Fills the template's `{{blanks}}` in one pass, so that no value is read as a blank.
  func html(from template: String, with more: [String: String]) -> String {
    let values = more.merging([
      "title": title, "description": description, "language": language.code,
      "robots": isIndexed ? "all" : "noindex",
    ]) { $1 }
    return template.components(separatedBy: "{{").map { piece in
      guard let end = piece.range(of: "}}") else { return piece }
      return Self.escaped(values[String(piece[..<end.lowerBound])] ?? "") + piece[end.upperBound...]
    }.joined()
  }

  /// By scalar: a combining mark after a quote would hide it from a search by character.
  private static func escaped(_ text: String) -> String {
    text.unicodeScalars.map { "<>&\"'".unicodeScalars.contains($0) ? "&#\($0.value);" : String($0) }.joined()
  }
}
