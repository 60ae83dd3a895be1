import MoveJoinCore

/// Something that has happened to an activity. Notices, and all that reaches people, hang from these.
struct Event: Sendable {
  /// The raw values are stored.
  enum Kind: String, CaseIterable, Sendable {
    case joined
    case left
    case promoted
    case removed
    /// Its time or its place has changed.
    case rescheduled
    case cancelled
    case quorumReached = "quorum_reached"
    case reminderDue = "reminder_due"
    case commented

    /// Whether it changes someone's plans, and so must not wait behind talk and reminders.
    var isUrgent: Bool {
      switch self {
      case .promoted, .removed, .rescheduled, .cancelled, .quorumReached: true
      case .joined, .left, .reminderDue, .commented: false
      }
    }
  }

  let kind: Kind
  let activityID: Int64
  let happenedAt: Instant
  /// Who did it. Nil for what time or the operator brought about.
  var actorID: Int64?
  /// Whom it happened to, where that is one person.
  var userID: Int64?
  var commentID: Int64?
}

/// The order in which events and deliveries are worked off. The raw values are stored.
///
/// Work is bulk once it takes more than one step, so a marathon's mail never delays a small game's of the same kind.
enum Priority: Int32, Sendable {
  case urgent, urgentInBulk, routine, routineInBulk

  init(of kind: Event.Kind, isBulk: Bool) {
    if kind.isUrgent {
      self = isBulk ? .urgentInBulk : .urgent
    } else {
      self = isBulk ? .routineInBulk : .routine
    }
  }
}
