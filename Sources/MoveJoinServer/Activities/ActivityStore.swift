import MoveJoinCore
import MoveJoinModels
import Postgres
import WireFormat

extension Transaction {
  /// Stores a new activity, with its organiser in the first place, and returns its id.
  func insert(_ activity: Activity, occurrence: Int32? = nil, requestKey: Bytes? = nil) async throws -> Int64
  {
    let id: Int64 = try await query(
      """
      WITH created AS (
        INSERT INTO activities (
          creator_id, city_id, created_at, series_id, occurrence, recurrence, request_key, \(sql: Activity.editedColumns))
        VALUES (
          \(activity.creatorID), \(activity.cityID), \(activity.createdAt?.instant), nullif(\(activity.seriesID), 0),
          \(occurrence), \(activity.recurrence.map { Bytes($0.protobuf()) }), \(requestKey), \(sql: activity.editedValues))
        RETURNING activity_id, creator_id, created_at)
      INSERT INTO activity_participants (activity_id, user_id, joined_at) SELECT * FROM created RETURNING activity_id
      """
    ).value()
    var stored = activity
    stored.activityID = id
    scheduleJobs(for: stored, replacing: Activity(), at: activity.createdAt?.instant ?? activity.closing)
    return id
  }

  /// Stores an edit of a locked activity.
  func update(_ old: Activity, to new: Activity, at now: Instant) {
    enqueue(
      """
      UPDATE activities SET (\(sql: Activity.editedColumns)) = (\(sql: new.editedValues)),
        edited_at = \(now), version = version + 1
      WHERE activity_id = \(new.activityID)
      """)
    scheduleJobs(for: new, replacing: old, at: now)
  }

  func requireSport(_ id: Int32) async throws {
    require("SELECT FROM activity_types WHERE activity_type_id = \(id)", else: Failure.unknownSport)
    try await flush()
  }

  private func scheduleJobs(for new: Activity, replacing old: Activity, at now: Instant) {
    if new.startsAt != old.startsAt { scheduleReminder(for: new, at: now) }
    if new.status == .awaitingQuorum, let decision = new.decideAt,
      (old.status, old.decideAt) != (new.status, decision)
    {
      schedule(.decideQuorum, for: new.activityID, at: decision.instant)
    }
  }
}

extension Activity {
  fileprivate static let editedColumns: SQL = """
    activity_type_id, title, description, venue, words, has_location, latitude, longitude, capacity,
    closes_at, ends_at, status, skill_level, max_guests, min_participants, decide_at, invite_code
    """

  fileprivate var editedValues: SQL {
    """
    \(activityTypeID), \(title), \(description), \(venue), \(SearchText.indexed("\(title) \(description) \(venue)")), \(location != nil),
    coalesce(\(location?.latitude), (SELECT latitude FROM cities WHERE city_id = \(cityID))),
    coalesce(\(location?.longitude), (SELECT longitude FROM cities WHERE city_id = \(cityID))),
    \(capacity), \(closing), \(endsAt?.instant), \(status.rawValue), \(skillLevel.rawValue), \(maxGuests),
    nullif(\(minParticipants), 0), \(decideAt?.instant), nullif(\(inviteCode), '')
    """
  }
}
