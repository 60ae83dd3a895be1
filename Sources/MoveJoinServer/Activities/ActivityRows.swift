import MoveJoinCore
import MoveJoinModels
import Postgres
import WireFormat

/// How an `ActivityRecord` is read from `activities`, which these fragments name `a`.
extension ActivityRecord {
  static let columns = columns(description: "a.description")

  /// `description` is an expression, for a list that cannot afford every description whole.
  static func columns(description: SQL) -> SQL {
    """
    a.activity_id,
    a.creator_id,
    a.city_id,
    a.created_at,
    a.version,
    a.creator_name,
    a.city_name,
    a.city_name_uk,
    a.time_zone,
    a.venue,
    CASE WHEN a.has_location THEN a.latitude END AS latitude,
    CASE WHEN a.has_location THEN a.longitude END AS longitude,
    a.activity_type_id,
    a.title,
    \(sql: description) AS description,
    a.skill_level,
    a.closes_at,
    a.ends_at,
    a.min_participants,
    a.decide_at,
    a.status,
    a.capacity,
    a.max_guests,
    a.participants_count,
    a.waiting_count,
    a.invite_code,
    a.series_id,
    a.recurrence
    """
  }

  init(row: inout Row) throws {
    let id: Int64 = try row.next(named: "activity_id")
    try self.init(
      organiserID: row.nextOrNil(named: "creator_id"),
      cityID: row.next(named: "city_id"),
      createdAt: row.next(named: "created_at"))
    self.id = id
    version = try row.next(named: "version")
    organiserName = try row.next(named: "creator_name")
    cityName = try StoredName(row: &row)
    zoneName = try row.next(named: "time_zone")
    venue = try row.next(named: "venue")
    let latitude: Double? = try row.nextOrNil(named: "latitude")
    let longitude: Double? = try row.nextOrNil(named: "longitude")
    if let latitude, let longitude { location = Location(latitude: latitude, longitude: longitude) }
    sportID = try row.next(named: "activity_type_id")
    title = try row.next(named: "title")
    description = try row.next(named: "description")
    skillLevel = SkillLevel(rawValue: try row.next(named: "skill_level"))
    closesAt = try row.next(named: "closes_at")
    endsAt = try row.nextOrNil(named: "ends_at")
    let minimum: Int32? = try row.nextOrNil(named: "min_participants")
    let decideAt: Instant? = try row.nextOrNil(named: "decide_at")
    if let minimum, let decideAt { quorum = Quorum(minimum: minimum, decideAt: decideAt) }
    status = ActivityStatus(rawValue: try row.next(named: "status"))
    capacity = try row.next(named: "capacity")
    maxGuests = try row.next(named: "max_guests")
    placesTaken = try row.next(named: "participants_count")
    waitingCount = try row.next(named: "waiting_count")
    inviteCode = try row.nextOrNil(named: "invite_code")
    seriesID = try row.nextOrNil(named: "series_id")
    let encodedRecurrence: Bytes? = try row.nextOrNil(named: "recurrence")
    recurrence = try encodedRecurrence.map { try Recurrence(protobuf: $0.contents) }
  }

  /// Selects the ids of the activities that a person organises or has joined.
  static func ids(involving userID: Int64) -> SQL {
    """
    SELECT activity_id FROM activity_participants WHERE user_id = \(userID)
    UNION SELECT activity_id FROM activities WHERE creator_id = \(userID)
    """
  }
}
