import Foundation
import MoveJoinCore
import MoveJoinModels
import Postgres

/// What the one HTML page says about itself, to a browser and to whatever draws a link's preview.
struct WebPage {
  var title = "MoveJoin"
  var description: String
  var isIndexed = true
  let language: Language

  init(in language: Language) {
    self.language = language
    description =
      language == .ukrainian
      ? "Знаходьте спортивні ігри у своєму місті, приєднуйтеся та збирайте власні."
      : "Find, join and organise group sports in your city."
  }

  /// No count of places: a preview outlives it. Search engines are kept off, since a page ends with its activity.
  mutating func describe(_ activity: Activity) {
    if !activity.title.isEmpty { title = activity.title }
    let cancelled = language == .ukrainian ? "Скасовано" : "Cancelled"
    let when = activity.status == .cancelled ? cancelled : start(of: activity)
    description = [when, activity.place].filter { !$0.isEmpty }.joined(separator: " · ")
    isIndexed = false
  }

  /// On the venue's clocks.
  private func start(of activity: Activity) -> String {
    guard let start = activity.startsAt?.instant, let zone = TimeZone(identifier: activity.timeZone) else {
      return ""
    }
    return start.formatted("EEE, d MMMM, HH:mm", in: zone, locale: language.rawValue)
  }

  /// Fills the template's `{{blanks}}` in one pass, so that no value is read as a blank.
  func html(from template: String, with more: [String: String]) -> String {
    let values = more.merging([
      "title": title, "description": description, "language": language.rawValue,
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
