import MoveJoinCore
import MoveJoinModels
import Postgres
import WireFormat

enum ActivityField: String, EditableField {
  case title, description, venue, location, capacity
  case sport = "activity_type_id"
  case start = "starts_at"
  case end = "ends_at"
  case skillLevel = "skill_level"
  case maxGuests = "max_guests"
  case minParticipants = "min_participants"
  case decision = "decide_at"
  case inviteOnly = "invite_only"

  func copy(from source: Activity, to target: inout Activity) {
    switch self {
    case .title: target.title = source.title
    case .description: target.description = source.description
    case .venue: target.venue = source.venue
    case .location: target.location = source.location
    case .capacity: target.capacity = source.capacity
    case .sport: target.activityTypeID = source.activityTypeID
    case .start: target.startsAt = source.startsAt
    case .end: target.endsAt = source.endsAt
    case .skillLevel: target.skillLevel = source.skillLevel
    case .maxGuests: target.maxGuests = source.maxGuests
    case .minParticipants: target.minParticipants = source.minParticipants
    case .decision: target.decideAt = source.decideAt
    case .inviteOnly: target.inviteOnly = source.inviteOnly
    }
  }

  func isSet(in activity: Activity) -> Bool {
    var alone = Activity()
    copy(from: activity, to: &alone)
    return alone != Activity()
  }
}

/// New values for some of an activity's fields, and the rules that they must keep. It needs no database.
struct ActivityEdit: Sendable {
  var fields: Set<ActivityField>
  var values = Activity()

  /// Checks each field by itself.
  init(_ fields: Set<ActivityField>, from typed: Activity, at now: Instant) throws(Failure) {
    self.fields = fields
    for field in fields { field.copy(from: typed, to: &values) }
    if fields.contains(.title) { values.title = try values.title.checked(as: "title", length: 1...100) }
    values.description = try values.description.checked(
      as: "description", length: 0...2000, allowingLines: true)
    values.venue = try values.venue.checked(as: "venue", length: 0...200)
    if let location = values.location { values.location = try location.checked(as: "location") }
    if let start = values.startsAt { values.startsAt = Timestamp(try start.checked(as: "starts_at")) }
    if let end = values.endsAt { values.endsAt = Timestamp(try end.checked(as: "ends_at")) }
    if let decision = values.decideAt { values.decideAt = Timestamp(try decision.checked(as: "decide_at")) }
    if let start = values.startsAt, start.instant > now + .days(731) {
      throw .invalid("starts_at", "must be within 2 years")
    }
    if fields.contains(.capacity), !(2...30_000).contains(values.capacity) {
      throw .invalid("capacity", "must be 2 to 30000")
    }
    guard (0...10).contains(values.maxGuests) else { throw .invalid("max_guests", "must be 0 to 10") }
    try values.skillLevel.check()
  }

  /// Checks the fields against each other. A new activity is an edit of a blank one.
  func applied(to old: Activity, at now: Instant) throws(Failure) -> Activity {
    var new = old
    for field in fields { field.copy(from: values, to: &new) }
    guard new.capacity >= new.participantsCount else { throw .capacityBelowCount(new.participantsCount) }
    try settleTimes(of: &new, from: old, at: now)
    try settleQuorum(of: &new, from: old, at: now)
    if !new.inviteOnly { new.inviteCode = "" }
    return new
  }

  private func settleTimes(of new: inout Activity, from old: Activity, at now: Instant) throws(Failure) {
    guard let start = new.startsAt?.instant else {
      guard new.seriesID == 0 else { throw .invalid("starts_at", "is needed in a series") }
      guard values.endsAt == nil else { throw .invalid("ends_at", "needs starts_at") }
      new.endsAt = nil
      new.closesAt = Timestamp((new.createdAt?.instant ?? now) + .days(30))
      guard new.closing > now else {
        throw .invalid("starts_at", "is needed once an activity is 30 days old")
      }
      return
    }
    guard start > now else { throw .invalid("starts_at", "must be in the future") }
    let end = (fields.contains(.end) ? values : old.moved(to: start)).endsAt?.instant ?? start + .minutes(90)
    guard end > start, end <= start + .days(14) else {
      throw .invalid("ends_at", "must be after starts_at, by at most 14 days")
    }
    new.closesAt = new.startsAt
    new.endsAt = Timestamp(end)
  }

  private func settleQuorum(of new: inout Activity, from old: Activity, at now: Instant) throws(Failure) {
    guard (0...new.capacity).contains(new.minParticipants) else {
      throw .invalid("min_participants", "must be 0 to the capacity")
    }
    guard new.minParticipants > 0 else {
      guard !fields.contains(.decision) || values.decideAt == nil || values.decideAt == old.decideAt else {
        throw .invalid("decide_at", "needs min_participants")
      }
      (new.decideAt, new.status) = (nil, .scheduled)
      return
    }
    // A decision that has been made stands, until the organiser asks for another.
    if new.minParticipants != old.minParticipants || new.decideAt != old.decideAt {
      new.status = .awaitingQuorum
    }
    if !fields.contains(.decision) { new.decideAt = old.moved(to: new.closing).decideAt }
    guard let decision = new.decideAt?.instant else {
      throw .invalid("decide_at", "is needed with min_participants")
    }
    guard new.seriesID == 0 || new.closing - decision <= Series.longestLead else { throw .longLeadInSeries }
    guard new.status != .awaitingQuorum || (decision > now && decision <= new.closing) else {
      throw .invalid("decide_at", "must be in the future, and no later than the start")
    }
  }
}

extension Location {
  func checked(as field: String) throws(Failure) -> Location {
    guard (-90...90).contains(latitude), (-180...180).contains(longitude) else {
      throw .invalid(field, "must have a latitude of -90 to 90 and a longitude of -180 to 180")
    }
    return Location(latitude: latitude, longitude: longitude)
  }
}

extension SkillLevel {
  func check() throws(Failure) {
    guard [.unspecified, .beginner, .intermediate, .advanced].contains(self) else {
      throw .invalid("skill_level", "must be one of the SkillLevel values")
    }
  }
}

extension WordFilter {
  func check(_ edit: ActivityEdit) throws(Failure) {
    try check([
      "title": edit.values.title, "description": edit.values.description, "venue": edit.values.venue,
    ])
  }
}
