import Foundation
import MoveJoinCore
import MoveJoinModels
import Postgres
import WireFormat

/// What makes the occurrences of a weekly activity, which are ordinary activities once made.
///
/// Whoever changes a series holds the exclusive lock on its organiser.
struct Series {
  private static let horizon = Duration.days(12 * 7)
  /// Leaves people time to join an occurrence between its making and its decision.
  static let longestLead = Duration.days(8 * 7)

  let id: Int64
  let inviteCode: String
  private var pattern: WeeklyPattern
  private var nextOccurrence: Int32?
  private var template: Activity
  private let zone: TimeZone
  private let transaction: Transaction

  /// Returns the id of the first occurrence.
  static func create(
    from first: Activity, _ recurrence: Recurrence, requestKey: Bytes?, at now: Instant,
    in transaction: Transaction
  ) async throws -> Int64 {
    guard let start = first.startsAt?.instant else {
      throw Failure.invalid("starts_at", "is needed in a series")
    }
    if let decision = first.decideAt, start - decision.instant > Self.longestLead {
      throw Failure.longLeadInSeries
    }
    let zone = try TimeZone(
      named: await transaction.query("SELECT time_zone FROM cities WHERE city_id = \(first.cityID)").value())
    let pattern = try WeeklyPattern(recurrence, from: WallTime(start, in: zone))
    let code = Secret.inviteCode()
    var template = first
    template.recurrence = pattern.recurrence
    template.seriesID = try await transaction.query(
      """
      INSERT INTO series (creator_id, anchor, interval_weeks, day_offsets, occurrence_count, template, invite_code)
      VALUES (
        \(first.creatorID), \(pattern.anchor.reading.microseconds), \(pattern.intervalWeeks), \(pattern.dayOffsets),
        \(pattern.count), '', \(code))
      RETURNING series_id
      """
    ).value()
    let firstID = try await transaction.insert(
      template.withInviteCode(code), occurrence: 0, requestKey: requestKey)
    var series = Series(
      id: template.seriesID, inviteCode: code, pattern: pattern, nextOccurrence: 1, template: template,
      zone: zone,
      transaction: transaction)
    try await series.extend(at: now)
    return firstID
  }

  /// Makes the occurrences of the next 12 weeks, and asks to be run again for the one after them.
  mutating func extend(at now: Instant, isScheduled: Bool = false) async throws {
    let today = max(now, pattern.anchor.instant(in: zone))
    var hasAdvanced = false
    while let occurrence = nextOccurrence {
      guard let wallStart = pattern.start(of: occurrence) else {
        nextOccurrence = nil
        break
      }
      let due = (wallStart + (.zero - Self.horizon)).instant(in: zone)
      guard due <= today else {
        // A job that finds nothing to do was overtaken by an edit, which scheduled its own.
        if hasAdvanced || !isScheduled { transaction.schedule(.extendSeries, for: id, at: due) }
        break
      }
      var activity = template.moved(to: wallStart.instant(in: zone)).withInviteCode(inviteCode)
      activity.createdAt = Timestamp(now)
      // After a long downtime, what is past is not made.
      if activity.closing > now { _ = try await transaction.insert(activity, occurrence: occurrence) }
      (nextOccurrence, hasAdvanced) = (occurrence + 1, true)
    }
    save()
  }

  /// Repeats an edit of one occurrence on the later ones that are open, and on those still to be made.
  mutating func carry(
    _ edit: ActivityEdit, beyond old: Activity, changedTo new: Activity, as actor: Viewer, clock: Clock
  ) async throws {
    let numbers = try await transaction.query(
      "SELECT activity_id, occurrence FROM activities WHERE series_id = \(id) AND activity_id >= \(old.activityID)"
    ).map { try ($0.next(Int64.self), $0.next(Int32.self)) }
    let occurrences = Dictionary(numbers) { first, _ in first }
    /// One that a clock change pushed forward still counts as at its usual time.
    func wallStart(of activity: Activity) -> WallTime {
      let usual = occurrences[activity.activityID].flatMap(pattern.start)
      return if let usual, usual.instant(in: zone) == activity.closing { usual } else {
        WallTime(activity.closing, in: zone)
      }
    }
    func apply(to activity: Activity, startingAt start: Instant, at now: Instant) throws -> Activity {
      var edit = edit
      edit.values = new.moved(to: start)
      // An occurrence without a quorum needs both its minimum and its time.
      if !edit.fields.isDisjoint(with: [.minParticipants, .decision]), activity.decideAt == nil {
        edit.fields.formUnion([.minParticipants, .decision])
      }
      return try edit.applied(to: activity, at: now)
    }

    let shift = new.closing == old.closing ? .zero : WallTime(new.closing, in: zone) - wallStart(of: old)
    for var later in try await lockOccurrences(after: old, as: actor, clock: clock) {
      let start =
        shift == .zero ? later.activity.closing : (wallStart(of: later.activity) + shift).instant(in: zone)
      try await later.change(
        to: apply(to: later.activity, startingAt: start, at: later.now).withInviteCode(inviteCode))
    }
    // Only the template's length and lead matter, so it stands where no decision of its can be past.
    let faraway = clock.now + .days(3650)
    template = try apply(to: template.moved(to: faraway), startingAt: faraway, at: clock.now)
    pattern.anchor = pattern.anchor + shift
    template.recurrence = pattern.recurrence
    if shift != .zero {
      transaction.enqueue(
        """
        UPDATE activities SET recurrence = \(Bytes(pattern.recurrence.protobuf()))
        WHERE series_id = \(id) AND activity_id >= \(old.activityID)
        """)
    }
    try await extend(at: clock.now)
  }

  /// Cancels the later occurrences, and makes no more.
  mutating func end(after last: Activity, as actor: Viewer, clock: Clock) async throws {
    for var later in try await lockOccurrences(after: last, as: actor, clock: clock) { later.cancel() }
    nextOccurrence = nil
    save()
  }

  /// The open ones. Occurrences are made in order, so their ids rise.
  private func lockOccurrences(after activity: Activity, as actor: Viewer, clock: Clock) async throws
    -> [LockedActivity]
  {
    try await LockedActivity.all(
      where: "a.series_id = \(id) AND a.activity_id > \(activity.activityID)", as: actor, clock: clock,
      in: transaction
    ).filter { $0.activity.isOpen(at: $0.now) }
  }

  private func save() {
    transaction.enqueue(
      """
      UPDATE series SET
        anchor = \(pattern.anchor.reading.microseconds), next_occurrence = \(nextOccurrence), template = \(Bytes(template.protobuf()))
      WHERE series_id = \(id)
      """)
  }
}

extension Series {
  /// Nil if there is no such series, as for the id 0.
  init?(id: Int64, in transaction: Transaction) async throws {
    guard id != 0 else { return nil }
    let found = try await transaction.query(
      """
      SELECT invite_code, anchor, interval_weeks, day_offsets, occurrence_count, next_occurrence, template,
        (SELECT time_zone FROM activities WHERE series_id = \(id) AND occurrence = 0)
      FROM series WHERE series_id = \(id)
      """
    ).first { row in
      try Series(
        id: id, inviteCode: row.next(), pattern: WeeklyPattern(row: &row), nextOccurrence: row.nextOrNil(),
        template: Activity(protobuf: row.next(Bytes.self).contents), zone: TimeZone(named: row.next()),
        transaction: transaction)
    }
    guard let found else { return nil }
    self = found
  }
}

extension Job {
  static let extendSeries = Job("extend_series") { id, transaction, clock in
    transaction.enqueue(
      "SELECT FROM users WHERE user_id = (SELECT creator_id FROM series WHERE series_id = \(id)) FOR NO KEY UPDATE"
    )
    var series = try await Series(id: id, in: transaction)
    try await series?.extend(at: clock.now, isScheduled: true)
  }
}
