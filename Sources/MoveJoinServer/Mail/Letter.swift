import Foundation
import MoveJoinCore
import MoveJoinDelivery
import MoveJoinModels
import Postgres
import WireFormat

/// What one mail has to say, and the words for it. It needs no database.
struct Letter: Sendable {
  enum Content {
    case verify(token: String)
    case reset(token: String)
    case addressChanged
    case report
    case notice(NoticeKind, [Topic], unsubscribeToken: String)
  }

  struct Topic {
    let activity: Activity
    var comment: Comment?
  }

  private static let mostTopics = 20

  let key: String
  let date: Instant
  let to: String
  let language: Language
  let content: Content

  /// Mail to an address that is not verified holds nothing that a user typed, so it is of no use for spam.
  func message(from sender: String, links: Links) -> MailMessage {
    var message = MailMessage(key: key, date: date, from: sender, to: to, language: language.rawValue)
    let words = Wording(language: language)
    switch content {
    case .verify(let token): (message.subject, message.body) = words.verify(links.verify(token))
    case .reset(let token): (message.subject, message.body) = words.reset(links.reset(token))
    case .addressChanged: (message.subject, message.body) = words.addressChanged
    case .report: (message.subject, message.body) = Wording.report
    case .notice(let kind, let topics, let token):
      let (heading, sentence) = words.notice(kind)
      let listed = topics.prefix(Self.mostTopics)
      var paragraphs = [sentence] + listed.map { describe($0, for: kind, words, links) }
      if topics.count > listed.count { paragraphs.append(words.more(topics.count - listed.count)) }
      paragraphs.append(words.footer(links.unsubscribe(token)))
      let title = topics.first.map { words.title($0.activity.title) } ?? ""
      message.subject = "\(heading): \(title)" + (topics.count > 1 ? " (+\(topics.count - 1))" : "")
      message.body = paragraphs.joined(separator: "\n\n")
      message.unsubscribeLink = links.oneClickUnsubscribe(token)
    }
    return message
  }

  private func describe(_ topic: Topic, for kind: NoticeKind, _ words: Wording, _ links: Links) -> String {
    let activity = topic.activity
    var lines = [words.title(activity.title), time(of: activity) ?? words.timeToBeAgreed]
    if kind != .removed { lines += [activity.place, links.activity(activity.activityID)] }
    if let comment = topic.comment {
      // Quoted, so that no comment can pass for the server's own words.
      let quoted = comment.text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
      lines += ["", "\(words.name(comment.authorName)):"] + quoted.map { "> \($0)" }
    }
    return lines.joined(separator: "\n")
  }

  /// On the venue's clocks, wherever the reader is.
  private func time(of activity: Activity) -> String? {
    guard let start = activity.startsAt?.instant else { return nil }
    let zone = TimeZone(identifier: activity.timeZone)
    func text(_ instant: Instant, _ pattern: String) -> String {
      instant.formatted(pattern, in: zone ?? .gmt, locale: language.rawValue)
    }
    let day = "EEEE, d MMMM y"
    let whole = "\(day), HH:mm"
    let end = text(activity.ending, text(start, day) == text(activity.ending, day) ? "HH:mm" : whole)
    return "\(text(start, whole)) - \(end) (\(zone == nil ? "UTC" : activity.timeZone))"
  }
}

extension Activity {
  var place: String { venue.isEmpty ? cityName : "\(venue), \(cityName)" }
}

extension Instant {
  /// `pattern` is one of Unicode's date patterns.
  func formatted(_ pattern: String, in zone: TimeZone, locale: String) -> String {
    let formatter = DateFormatter()
    (formatter.locale, formatter.timeZone) = (Locale(identifier: locale), zone)
    formatter.dateFormat = pattern
    return formatter.string(from: Date(timeIntervalSince1970: Double(microseconds / 1_000_000)))
  }
}
