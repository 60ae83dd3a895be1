import MoveJoinModels
import Postgres
import WireFormat

/// Reads activities as one person sees them.
struct Viewer: Sendable {
  /// Nil for a guest, and for the server's own work.
  var userID: Int64?
  var language = Language.english

  /// Selects whole activities from `source`, which names them `a`. `Viewer.activities(in:)` reads the rows.
  func select(from source: SQL = "activities a") -> SQL {
    guard let userID else { return "SELECT \(sql: columns) FROM \(sql: source)" }
    let user: SQL = "\(userID)"
    return """
      SELECT \(sql: columns), \(sql: Self.placeColumns(of: user)) FROM \(sql: source) \(sql: Self.placeJoin(of: user))
      """
  }

  func select(id: Int64) -> SQL { "\(sql: select()) WHERE a.activity_id = \(id)" }

  private var columns: SQL {
    """
    a.activity_id, a.activity_type_id, a.creator_id, a.title, a.city_id, a.description, a.participants_count,
    a.created_at, a.capacity, a.ends_at, a.venue, a.status, a.skill_level, a.waiting_count, a.max_guests,
    a.min_participants, a.decide_at, a.series_id, a.invite_code, a.closes_at, a.version,
    \(sql: language == .ukrainian ? "coalesce(a.city_name_uk, a.city_name)" : "a.city_name"), a.time_zone, a.creator_name,
    CASE WHEN a.has_location THEN a.latitude END, CASE WHEN a.has_location THEN a.longitude END, a.recurrence
    """
  }

  /// With their invite codes, whoever the viewer is: `shown` takes those out.
  func activities(in rows: Rows) throws -> [Activity] {
    try rows.map { row in
      var activity = try Activity(
        activityID: row.next(), activityTypeID: row.next(), creatorID: row.nextOrNil() ?? 0,
        title: row.next(),
        cityID: row.next(), description: row.next(), participantsCount: row.next(),
        createdAt: Timestamp(row.next()),
        capacity: row.next(), endsAt: row.nextOrNil().map { Timestamp($0) }, venue: row.next(),
        status: ActivityStatus(rawValue: row.next()), skillLevel: SkillLevel(rawValue: row.next()),
        waitingCount: row.next(), maxGuests: row.next(), minParticipants: row.nextOrNil() ?? 0,
        decideAt: row.nextOrNil().map { Timestamp($0) }, seriesID: row.nextOrNil() ?? 0,
        inviteCode: row.nextOrNil() ?? "", closesAt: Timestamp(row.next()), version: row.next(),
        cityName: row.next(), timeZone: row.next(), creatorName: row.next())
      if activity.endsAt != nil { activity.startsAt = activity.closesAt }
      activity.inviteOnly = !activity.inviteCode.isEmpty
      let latitude = try row.nextOrNil(Double.self)
      let longitude = try row.nextOrNil(Double.self)
      if let latitude, let longitude {
        activity.location = Location(latitude: latitude, longitude: longitude)
      }
      activity.recurrence = try row.nextOrNil(Bytes.self).map { try Recurrence(protobuf: $0.contents) }
      if let userID { activity.myPlace = try Self.place(in: &row, of: userID, at: activity.activityID) }
      return activity
    }
  }

  /// The activities as a reply may hold them.
  func shown(in rows: Rows) throws -> [Activity] {
    var activities = try activities(in: rows)
    for index in activities.indices
    where activities[index].inviteOnly && activities[index].creatorID != userID {
      activities[index].inviteCode = ""
    }
    return activities
  }
}

/// A person's own place in the activity `a`. `user` is an expression for their id.
extension Viewer {
  static func placeJoin(of user: SQL) -> SQL {
    "LEFT JOIN activity_participants me ON me.user_id = \(sql: user) AND me.activity_id = a.activity_id"
  }

  static func placeColumns(of user: SQL) -> SQL {
    """
    me.activity_participant_id, me.joined_at, me.guests,
    CASE WHEN me.is_waiting THEN (
      SELECT count(*) FROM activity_participants
      WHERE activity_id = a.activity_id AND is_waiting AND activity_participant_id <= me.activity_participant_id
    ) ELSE 0 END::integer,
    CASE WHEN me.user_id IS NOT NULL THEN (SELECT display_name FROM users WHERE user_id = \(sql: user)) END
    """
  }

  /// Its columns must come last in the row.
  static func place(in row: inout Row, of userID: Int64, at activityID: Int64) throws -> ActivityParticipant?
  {
    guard let id: Int64 = try row.nextOrNil() else { return nil }
    let (joined, guests, position): (Instant, Int32, Int32) = try (row.next(), row.next(), row.next())
    return ActivityParticipant(
      activityParticipantID: id, activityID: activityID, participantUserID: userID,
      displayName: try row.next(),
      joinedAt: Timestamp(joined), guests: guests, waitlistPosition: position)
  }
}

extension Caller {
  var viewer: Viewer { Viewer(userID: member?.userID, language: language) }
}

extension Activity {
  /// Selects the ids of the activities that a person organises or has joined.
  static func ids(involving userID: Int64) -> SQL {
    """
    SELECT activity_id FROM activity_participants WHERE user_id = \(userID)
    UNION SELECT activity_id FROM activities WHERE creator_id = \(userID)
    """
  }
}
