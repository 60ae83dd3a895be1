import MoveJoinCore
import MoveJoinModels
import Postgres
import WireFormat

extension Transaction {
  /// For a caller who holds the lock on their own account already.
  func lockSeries(ofActivity id: Int64) {
    enqueue(
      """
      SELECT FROM series WHERE series_id = (SELECT series_id FROM activities WHERE activity_id = \(id))
      FOR NO KEY UPDATE
      """)
  }

  /// For the server's own work. The organiser's lock keeps their account from being deleted meanwhile, and keeps
  /// out the release with schema 10, which guards a series by that lock alone.
  func lockSeries(_ id: Int64) {
    enqueue(
      "SELECT FROM users WHERE user_id = (SELECT creator_id FROM series WHERE series_id = \(id)) \(sql: UserLock.shared.clause)"
    )
    enqueue("SELECT FROM series WHERE series_id = \(id) FOR NO KEY UPDATE")
  }
}

extension Series {
  /// Reads a series that is locked. Nil if there is none, or none of its occurrences is left.
  static func load(_ id: Int64?, in change: Change) async throws -> Series? {
    guard let id else { return nil }
    let found = try await change.transaction.query(
      """
      SELECT time_zone, follows_tzdata, invite_code, \(sql: WeeklyPattern.columns), next_occurrence, template
      FROM series, (SELECT time_zone FROM activities WHERE series_id = \(id) LIMIT 1) any_occurrence
      WHERE series_id = \(id)
      """
    ).first { row in
      let zoneName: String = try row.next(named: "time_zone")
      let followsTzdata: Bool = try row.next(named: "follows_tzdata")
      let code: String = try row.next(named: "invite_code")
      let series = try Series(
        id: id,
        inviteCode: code,
        zone: Zone(required: zoneName),
        change: change,
        pattern: WeeklyPattern(row: &row),
        nextOccurrence: row.nextOrNil(named: "next_occurrence"),
        template: ActivityRecord(
          template: Activity(protobuf: row.next(Bytes.self).contents), inviteCode: code))
      return (series: series, zoneName: zoneName, followsTzdata: followsTzdata)
    }
    guard let found else { return nil }
    var series = found.series
    let frozen = FrozenRules(zoneName: found.zoneName)
    let correction =
      found.followsTzdata ? .zero : frozen.correction(of: series.pattern.anchor, for: series.zone)
    series.pattern.anchor = series.pattern.anchor + correction
    if !found.followsTzdata { series.save() }
    try await series.loadSlots(inferringBy: frozen, correction: correction)
    return series
  }

  /// The release with schema 10 stores no slots, so those of its occurrences are worked out and stored here.
  private mutating func loadSlots(inferringBy frozen: FrozenRules, correction: Duration) async throws {
    let rows = try await transaction.query(
      """
      SELECT activity_id, closes_at, occurrence, edited_at IS NOT NULL, slot_time, slot_start
      FROM activities WHERE series_id = \(id) AND closes_at > \(change.clock.now) ORDER BY activity_id
      """)
    _ = try rows.map { row in
      let activityID: Int64 = try row.next()
      let start: Instant = try row.next()
      let planned = pattern.start(of: try row.next())
      let wasEdited: Bool = try row.next()
      if let stored = try Slot(row: &row) {
        slots[activityID] = stored
      } else {
        let inferred = frozen.slot(
          startingAt: start, planned: planned, correction: correction, wasEdited: wasEdited, in: zone)
        setSlot(of: activityID, to: inferred)
      }
    }
  }
}

extension Slot {
  /// Reads `slot_time` and `slot_start`. Nil if they were never set.
  init?(row: inout Row) throws {
    guard let time: Int64 = try row.nextOrNil(named: "slot_time") else { return nil }
    self.init(time: WallTime(reading: Instant(microseconds: time)), start: try row.next(named: "slot_start"))
  }
}

extension WeeklyPattern {
  static let columns: SQL = "anchor, interval_weeks, day_offsets, occurrence_count"

  init(row: inout Row) throws {
    try self.init(
      anchor: WallTime(reading: Instant(microseconds: row.next(named: "anchor"))),
      intervalWeeks: row.next(named: "interval_weeks"),
      dayOffsets: row.next(named: "day_offsets"),
      count: row.next(named: "occurrence_count"))
  }
}
