import Foundation
import MoveJoinCore
import MoveJoinModels
import Postgres
import WireFormat

/// Writes activities as a calendar (RFC 5545). Times are in UTC, which needs no rules for zones.
struct ICalendar {
  private(set) var bytes: [UInt8] = []

  /// Those without a start are left out. A feed has a name, and asks to be read again every hour.
  init(_ activities: [Activity], isFeed: Bool, links: Links, at now: Instant) {
    add("BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//MoveJoin//MoveJoin//EN")
    if isFeed {
      add(
        "NAME:MoveJoin", "X-WR-CALNAME:MoveJoin", "REFRESH-INTERVAL;VALUE=DURATION:PT1H",
        "X-PUBLISHED-TTL:PT1H")
    }
    let events = activities.filter { $0.startsAt != nil }
    for activity in events { addEvent(activity, link: links.activity(activity.activityID), at: now) }
    if events.isEmpty {
      // A calendar must have a component, and this one shows nothing.
      add("BEGIN:VTIMEZONE", "TZID:UTC", "BEGIN:STANDARD", "DTSTART:19700101T000000")
      add("TZOFFSETFROM:+0000", "TZOFFSETTO:+0000", "END:STANDARD", "END:VTIMEZONE")
    }
    add("END:VCALENDAR")
  }

  private mutating func addEvent(_ activity: Activity, link: String, at now: Instant) {
    let isUnsure = activity.status == .awaitingQuorum || (activity.myPlace?.waitlistPosition ?? 0) > 0
    // An end within the start's second would be written as no later than it.
    let end = max(activity.ending, activity.closing + .seconds(1))
    add(
      "BEGIN:VEVENT",
      // No edit and no new address of the server changes these, and no two servers share them.
      "UID:movejoin-\(activity.activityID)-\(activity.createdAt?.instant.microseconds ?? 0)",
      "SEQUENCE:\(Int32(clamping: activity.version))", "DTSTAMP:\(Self.time(now))",
      "DTSTART:\(Self.time(activity.closing))", "DTEND:\(Self.time(end))",
      "STATUS:\(activity.status == .cancelled ? "CANCELLED" : isUnsure ? "TENTATIVE" : "CONFIRMED")",
      "SUMMARY:\(Self.text(activity.title.isEmpty ? "MoveJoin" : activity.title))",
      "LOCATION:\(Self.text(activity.place))", "URL:\(link)")
    if !activity.description.isEmpty { add("DESCRIPTION:\(Self.text(activity.description))") }
    if let point = activity.location { add(String(format: "GEO:%.6f;%.6f", point.latitude, point.longitude)) }
    add("END:VEVENT")
  }

  /// Folds each line at 75 octets, between characters.
  private mutating func add(_ lines: String...) {
    for line in lines {
      var width = 0
      for scalar in line.unicodeScalars {
        if width + scalar.utf8.count > 75 {
          bytes += "\r\n ".utf8
          width = 1
        }
        bytes += scalar.utf8
        width += scalar.utf8.count
      }
      bytes += "\r\n".utf8
    }
  }

  /// By scalars, since an accent after a comma would hide it from a search by characters.
  private static func text(_ text: String) -> String {
    var escaped = String.UnicodeScalarView()
    var previous: Unicode.Scalar?
    for scalar in text.unicodeScalars {
      switch scalar {
      case "\n" where previous == "\r": break
      case "\n", "\r": escaped += ["\\", "n"]
      case "\\", ";", ",": escaped += ["\\", scalar]
      default: escaped.append(scalar)
      }
      previous = scalar
    }
    return String(escaped)
  }

  private static func time(_ instant: Instant) -> String {
    let time = UTCTime(instant)
    return "\(time.year * 10_000 + time.month * 100 + time.day)T"
      + "\(1_000_000 + time.hour * 10_000 + time.minute * 100 + time.second)Z".dropFirst()
  }
}
