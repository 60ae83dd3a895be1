package import MoveJoinModels

/// One or more notices of a kind, in their reader's words. Every channel renders this, and words nothing itself.
package struct NoticeText: Sendable {
  /// What one notice is about.
  package struct Topic: Sendable {
    /// The activity, as the reader stands to it now.
    package let access: ActivityAccess
    package let comment: Comment?

    package init(_ access: ActivityAccess, comment: Comment? = nil) {
      self.access = access
      self.comment = comment
    }
  }

  package struct Item: Sendable {
    package let title: String
    package let time: String
    /// These two are nil for someone who was removed, and so has nowhere to go.
    package let place: String?
    package let link: String?
    /// A user's own words, which a channel must set apart from the server's.
    package let quote: (author: String, text: String)?
  }

  private static let mostItems = 20

  /// One line, for a subject or a title.
  package let headline: String
  package let sentence: String
  package let items: [Item]
  /// Says how many more there are than `items` holds.
  package let remainder: String?

  /// Nil if there is nothing to say. A message can be late, so topics that are no longer news are left out.
  package init?(
    _ kind: NoticeKind, about all: [Topic], in language: Language, at now: Instant, link: (Int64) -> String
  ) {
    let topics = all.filter { kind.isStillNews(for: $0.access, at: now) }
    guard let phrases = language.phrases(for: kind), !topics.isEmpty else { return nil }
    items = topics.prefix(Self.mostItems).map { topic in
      let record = topic.access.record
      return Item(
        title: record.title.isEmpty ? language.text(.untitledActivity) : record.title,
        time: Self.time(of: record, in: language),
        place: kind == .removed ? nil : record.place(in: language),
        link: kind == .removed ? nil : link(record.id),
        quote: topic.comment.map {
          ($0.authorName.isEmpty ? language.text(.unnamedPerson) : $0.authorName, $0.text)
        })
    }
    headline = "\(phrases.heading): \(items[0].title)" + (topics.count > 1 ? " (+\(topics.count - 1))" : "")
    sentence = phrases.sentence
    let unlisted = topics.count - items.count
    remainder = unlisted > 0 ? language.text(.andMore, ["count": "\(unlisted)"]) : nil
  }

  /// On the venue's clocks, wherever the reader is.
  private static func time(of record: ActivityRecord, in language: Language) -> String {
    guard let start = record.startsAt else { return language.text(.timeToBeAgreed) }
    func text(_ instant: Instant, _ pattern: Phrase) -> String {
      instant.formatted(language.text(pattern), in: record.zone, locale: language.code)
    }
    let startDay = text(start, .dayPattern)
    let endDay = text(record.ending, .dayPattern)
    let end = (endDay == startDay ? "" : "\(endDay), ") + text(record.ending, .timePattern)
    let zoneName = Zone(named: record.zoneName) == nil ? "UTC" : record.zoneName
    return "\(startDay), \(text(start, .timePattern)) - \(end) (\(zoneName))"
  }
}

extension NoticeKind {
  fileprivate func isStillNews(for access: ActivityAccess, at now: Instant) -> Bool {
    let record = access.record
    let place = access.standing?.place
    let hasEnded = now >= record.ending
    let isOn = record.status != .cancelled && !hasEnded
    return switch self {
    case .commented: access.allows(.see)
    case .cancelled, .removed: !hasEnded
    case .reminder: record.isOpen(at: now) && place != nil
    case .promoted: isOn && place?.isWaiting == false
    default: isOn && access.allows(.see)
    }
  }
}
