import MoveJoinCore
import MoveJoinModels
import Postgres
import WireFormat

/// How an `ActivityRecord` is written.
extension Transaction {
  /// Stores a new activity, with its organiser in the first place, and returns its id.
  @discardableResult
  func insert(
    _ record: ActivityRecord, occurrence: (number: Int32, slot: Slot)? = nil, requestKey: Bytes? = nil
  )
    async throws -> Int64
  {
    var stored = record
    stored.id = try await query(
      """
      WITH created AS (
        INSERT INTO activities (
          creator_id, city_id, created_at, request_key,
          series_id, recurrence, occurrence, slot_time, slot_start,
          \(sql: ActivityRecord.editedColumns))
        VALUES (
          \(record.organiserID), \(record.cityID), \(record.createdAt), \(requestKey),
          \(record.seriesID), \(record.recurrence.map { Bytes($0.protobuf()) }), \(occurrence?.number),
          \(occurrence?.slot.time.reading.microseconds), \(occurrence?.slot.start),
          \(sql: record.editedValues))
        RETURNING activity_id, creator_id, created_at)
      INSERT INTO activity_participants (activity_id, user_id, joined_at) SELECT * FROM created RETURNING activity_id
      """
    ).value()
    scheduleJobs(for: stored, replacing: nil, at: record.createdAt)
    return stored.id
  }

  /// Stores an edit of a locked activity.
  func update(_ old: ActivityRecord, to new: ActivityRecord, at now: Instant) {
    enqueue(
      """
      UPDATE activities SET (\(sql: ActivityRecord.editedColumns)) = (\(sql: new.editedValues)), edited_at = \(now)
      WHERE activity_id = \(new.id)
      """)
    scheduleJobs(for: new, replacing: old, at: now)
  }

  /// Fails unless the person's upcoming activities, and `more`, are within the cap.
  func requireRoom(for more: Int, organisedBy userID: Int64?, at now: Instant) {
    let excess = ActivityRecord.upcoming(by: userID, beyond: ActivityRecord.mostUpcoming - more, at: now)
    require("SELECT WHERE NOT EXISTS (\(sql: excess))", else: Failure.tooManyActivities)
  }

  private func scheduleJobs(for new: ActivityRecord, replacing old: ActivityRecord?, at now: Instant) {
    // What is arranged or moved after its reminder's time is fresh in mind, and gets no reminder.
    if new.startsAt != old?.startsAt, let time = new.reminderTime, time > now {
      schedule(.remind, for: new.id, at: time)
    }
    if new.status == .awaitingQuorum, let decision = new.quorum?.decideAt,
      old?.status != .awaitingQuorum || old?.quorum?.decideAt != decision
    {
      schedule(.decideQuorum, for: new.id, at: decision)
    }
  }
}

extension ActivityRecord {
  /// The cap for one account. It is far above a large club's need: 50 weekly series have 650.
  static let mostUpcoming = 5000

  /// Selects a row if a person organises more than `count` upcoming activities. Cancelled ones count too,
  /// since a search must still pass over them.
  static func upcoming(by userID: Int64?, beyond count: Int, at now: Instant) -> SQL {
    "SELECT FROM activities WHERE creator_id = \(userID) AND closes_at > \(now) OFFSET \(count) LIMIT 1"
  }

  /// Sets all that an organiser typed to nothing, in an update of `activities a`.
  static let erasure: SQL = """
    title = '', description = '', venue = '', words = '', has_location = false,
    (latitude, longitude) = (SELECT latitude, longitude FROM cities WHERE city_id = a.city_id)
    """

  /// Each line stands for the same line of `editedValues`.
  fileprivate static let editedColumns: SQL = """
    title, description, venue,
    words,
    has_location,
    latitude,
    longitude,
    activity_type_id, skill_level,
    capacity, max_guests, invite_code,
    closes_at, ends_at,
    status, min_participants, decide_at
    """

  fileprivate var editedValues: SQL {
    """
    \(title), \(description), \(venue),
    \(SearchText.indexed("\(title) \(description) \(venue)")),
    \(location != nil),
    coalesce(\(location?.latitude), (SELECT latitude FROM cities WHERE city_id = \(cityID))),
    coalesce(\(location?.longitude), (SELECT longitude FROM cities WHERE city_id = \(cityID))),
    \(sportID), \(skillLevel.rawValue),
    \(capacity), \(maxGuests), \(inviteCode),
    \(closesAt), \(endsAt),
    \(status.rawValue), \(quorum?.minimum), \(quorum?.decideAt)
    """
  }
}

extension Failure {
  fileprivate static let tooManyActivities = Failure(
    .failedPrecondition, "TOO_MANY_ACTIVITIES",
    "An account may organise at most \(ActivityRecord.mostUpcoming) upcoming activities, cancelled ones included."
  )
}
