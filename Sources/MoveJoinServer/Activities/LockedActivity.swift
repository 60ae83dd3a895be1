import MoveJoinCore
import MoveJoinModels
import Postgres

/// An activity whose row this transaction has locked. Every change to an activity or its roster goes through
/// one, so they happen one at a time.
struct LockedActivity {
  /// As `actor` saw it when it was locked, with the changes made since to its own fields and counts.
  var activity: Activity
  /// Read after the lock was won, so that changes and their times are in the same order.
  let now: Instant
  let actor: Viewer
  let transaction: Transaction
  /// The rows of the `questions` that were asked under the lock, in its round trip.
  let answers: [Rows]

  /// Locks the activities, named `a`, that meet a condition, in the order of their ids.
  static func all(
    where condition: SQL, as actor: Viewer, asking questions: [SQL] = [], clock: Clock,
    in transaction: Transaction
  )
    async throws -> [Self]
  {
    // Only a later statement sees all that the lock's last holder wrote.
    transaction.enqueue(
      "SELECT FROM activities a WHERE \(sql: condition) ORDER BY a.activity_id FOR NO KEY UPDATE")
    var answers = try await transaction.query(
      each: questions + ["\(sql: actor.select()) WHERE \(sql: condition)"])
    let rows = answers.removeLast()
    let now = clock.now
    return try actor.activities(in: rows).map { activity in
      var locked = LockedActivity(
        activity: activity, now: now, actor: actor, transaction: transaction, answers: answers)
      locked.decideQuorumIfDue()
      return locked
    }
  }

  func requireOrganiser() throws(Failure) {
    guard activity.creatorID == actor.userID else { throw .notOrganiser }
  }

  /// Stores an edit, and gives any new places to the queue.
  mutating func change(to edited: Activity) async throws {
    guard edited != activity else { return }
    transaction.update(activity, to: edited, at: now)
    if edited.differsInTimeOrPlace(from: activity) { notify(.everyone, of: .changed) }
    activity = edited
    try await promoteWaiting()
  }

  mutating func cancel() {
    guard activity.status != .cancelled else { return }
    setStatus(.cancelled)
    notify(.everyone, of: .cancelled)
  }

  /// Commits, and returns the activity as the actor now sees it.
  func commit() async throws -> Activity {
    try await transaction.commit(showing: activity.activityID, to: actor)
  }

  /// Whoever locks the activity first after `decide_at` decides, so the count is the one from that moment.
  private mutating func decideQuorumIfDue() {
    guard activity.status == .awaitingQuorum, let decision = activity.decideAt, decision.instant <= now else {
      return
    }
    let isOn = activity.participantsCount >= activity.minParticipants
    setStatus(isOn ? .scheduled : .cancelled)
    announce(isOn ? .quorumReached : .cancelled, to: .everyone)
  }

  private mutating func setStatus(_ status: ActivityStatus) {
    activity.status = status
    transaction.enqueue(
      "UPDATE activities SET status = \(status.rawValue), version = version + 1 WHERE activity_id = \(activity.activityID)"
    )
  }
}

extension LockedActivity {
  /// Locks one activity, or throws ACTIVITY_NOT_FOUND if the actor cannot see it.
  init(
    _ id: Int64, as actor: Viewer, inviteCode: String = "", asking questions: [SQL] = [], clock: Clock,
    in transaction: Transaction
  )
    async throws
  {
    guard
      let locked = try await Self.all(
        where: "a.activity_id = \(id)", as: actor, asking: questions, clock: clock, in: transaction
      ).first,
      actor.canSee(locked.activity, inviteCode: inviteCode, at: locked.now)
    else { throw Failure.activityNotFound }
    self = locked
  }
}

extension Transaction {
  func commit(showing id: Int64, to viewer: Viewer) async throws -> Activity {
    guard let activity = try viewer.shown(in: await commit(after: viewer.select(id: id))).first else {
      throw Failure.activityNotFound
    }
    return activity
  }
}

extension Job {
  static let decideQuorum = Job("decide_quorum") { id, transaction, clock in
    _ = try await LockedActivity.all(
      where: "a.activity_id = \(id)", as: Viewer(), clock: clock, in: transaction)
  }
}
