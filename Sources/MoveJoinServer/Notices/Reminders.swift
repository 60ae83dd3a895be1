import MoveJoinCore
import MoveJoinModels
import Postgres
import WireFormat

extension Activity {
  /// A day before the start, which leaves time to give a place up; an hour before, if it was created later than
  /// that. Nil without a start.
  var reminderTime: Instant? {
    guard let start = startsAt?.instant, let creation = createdAt?.instant else { return nil }
    return start - (start - creation > .days(1) ? .days(1) : .minutes(60))
  }
}

extension Transaction {
  /// What is arranged or moved after its reminder's time is fresh in mind, and gets no reminder.
  func scheduleReminder(for activity: Activity, at now: Instant) {
    if let time = activity.reminderTime, time > now { schedule(.remind, for: activity.activityID, at: time) }
  }
}

extension Job {
  /// A start that was moved away and back has two of these, of which the second finds the first one's notices.
  static let remind = Job("remind") { id, transaction, clock in
    let found = try await LockedActivity.all(
      where: "a.activity_id = \(id)", as: Viewer(), clock: clock, in: transaction)
    guard let locked = found.first, locked.activity.isOpen(at: locked.now),
      let time = locked.activity.reminderTime, time <= locked.now
    else { return }
    let sent = try await transaction.query(
      """
      SELECT FROM notices
      WHERE activity_id = \(id) AND kind = \(NoticeKind.reminder.rawValue) AND created_at >= \(time) LIMIT 1
      """)
    if sent.isEmpty { locked.announce(.reminder, to: .confirmed) }
  }
}
