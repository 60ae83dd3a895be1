import MoveJoinCore
import MoveJoinModels
import Postgres
import WireFormat

/// "This and the following", where following means later in time.
extension Series {
  /// Repeats an edit of one occurrence on the open ones that start after it, and on those still to be made.
  mutating func carry(_ edit: ActivityEdit, from old: ActivityRecord, editedTo new: ActivityRecord)
    async throws
  {
    if try await makeOccurrences(before: old) {
      transaction.requireRoom(for: 0, organisedBy: old.organiserID, at: change.clock.now)
    }
    let shift =
      slots[old.id]?.shift(from: old.closesAt, to: new.closesAt, among: Array(slots.values), in: zone)
      ?? .zero
    if new.closesAt != old.closesAt {
      setSlot(of: old.id, to: Slot(time: WallTime(new.closesAt, in: zone), start: new.closesAt))
    }

    let following = try await lockOpenOccurrences(after: old)
    for var later in following {
      let record = later.record
      guard let slot = slots[record.id] else { continue }
      let start = slot.start(ofOccurrenceAt: record.closesAt, shiftedBy: shift, in: zone)
      let repeated = edit.repeated(from: new, on: record, startingAt: start)
      try await later.update(to: repeated.applied(to: record, seriesCode: inviteCode, at: later.now))
      if shift != .zero { setSlot(of: record.id, to: slot.shifted(by: shift, in: zone)) }
    }

    // Only the template's length and lead matter, so it stands where no decision of its can be past.
    let now = change.clock.now
    template = template.moved(to: now + .days(365))
    template = try edit.repeated(from: new, on: template, startingAt: template.closesAt)
      .applied(to: template, seriesCode: inviteCode, at: now)
    if shift != .zero { shiftPattern(by: shift, showingItIn: [old.id] + following.map(\.record.id)) }
    try await extend()
  }

  /// Cancels the open occurrences that start after `last`, and makes no more.
  mutating func end(after last: ActivityRecord) async throws {
    try await makeOccurrences(before: last)
    for var later in try await lockOpenOccurrences(after: last) { later.cancel() }
    nextOccurrence = nil
    save()
  }

  /// An occurrence can be postponed past ones that do not exist yet. They do not follow it, so they are made
  /// before the template changes or the series ends. Returns whether there were any.
  @discardableResult
  private mutating func makeOccurrences(before pivot: ActivityRecord) async throws -> Bool {
    let before = nextOccurrence
    try await makeOccurrences { $0.start < pivot.closesAt }
    return nextOccurrence != before
  }

  private mutating func shiftPattern(by shift: Duration, showingItIn ids: [Int64]) {
    pattern.anchor = pattern.anchor + shift
    template.recurrence = pattern.recurrence
    transaction.enqueue(
      "UPDATE activities SET recurrence = \(Bytes(pattern.recurrence.protobuf())) WHERE activity_id = ANY(\(ids))"
    )
  }

  private func lockOpenOccurrences(after pivot: ActivityRecord) async throws -> [LockedActivity] {
    let following: SQL = """
      a.activity_id = ANY(ARRAY(
        SELECT activity_id FROM \(sql: .fenced("SELECT activity_id, closes_at FROM activities WHERE series_id = \(id)")) s
        WHERE activity_id <> \(pivot.id) AND (closes_at, activity_id) > (\(pivot.closesAt), \(pivot.id))
          AND closes_at > \(change.clock.now)))
      """
    return try await LockedActivity.all(where: following, in: change).filter { $0.record.isOpen(at: $0.now) }
  }
}
