import MoveJoinCore
import MoveJoinModels
import Postgres

/// Turns events into notices, and hands each notice to the channels. No one is told of what they did themselves.
struct NoticeWriter: EventListener {
  private enum Audience {
    /// The organiser, the roster and the queue.
    case everyone
    /// Those who have a place.
    case confirmed
    /// The one person that the event happened to.
    case personConcerned
  }

  static let name = "notices"

  let outlets: [any NoticeOutlet]

  var name: String { Self.name }

  /// What each kind of event is told as, and to whom.
  private static func notice(of kind: Event.Kind) -> (kind: NoticeKind, audience: Audience)? {
    switch kind {
    case .joined, .left: nil
    case .promoted: (.promoted, .personConcerned)
    case .removed: (.removed, .personConcerned)
    case .rescheduled: (.changed, .everyone)
    case .cancelled: (.cancelled, .everyone)
    case .quorumReached: (.quorumReached, .everyone)
    case .reminderDue: (.reminder, .confirmed)
    case .commented: (.commented, .everyone)
    }
  }

  func hears(_ kind: Event.Kind) -> Bool { Self.notice(of: kind) != nil }

  func take(_ step: EventStep, in transaction: Transaction) async throws -> EventStep.Outcome {
    let event = step.event
    guard let (kind, audience) = Self.notice(of: event.kind) else { return .init(used: 0, nextPosition: nil) }
    let (people, nextPosition) = try await people(in: audience, for: step, in: transaction)
    let others = people.filter { $0 != event.actorID }
    if !others.isEmpty {
      // The lock passes over someone whose account has just gone.
      let told: [Int64] = try await transaction.query(
        """
        INSERT INTO notices (user_id, activity_id, kind, comment_id, created_at, batch)
        SELECT user_id, \(event.activityID), \(kind.rawValue), \(event.commentID), \(event.happenedAt), \(step.batch)
        FROM users u
        WHERE user_id = ANY(\(others))
          AND NOT (\(event.commentID != nil) AND \(sql: Block.exists(by: "u.user_id", of: "\(event.actorID)")))
        FOR KEY SHARE
        RETURNING user_id
        """
      ).values()
      for outlet in outlets { outlet.addDeliveries(of: kind, to: told, for: step, in: transaction) }
    }
    return EventStep.Outcome(used: people.count, nextPosition: nextPosition)
  }

  /// The next people in the audience, in the order of joining. A position is the id of the last place dealt with.
  private func people(in audience: Audience, for step: EventStep, in transaction: Transaction) async throws
    -> (ids: [Int64], nextPosition: Int64?)
  {
    if audience == .personConcerned { return ([step.event.userID].compactMap(\.self), nil) }
    let id = step.event.activityID
    // Whoever has joined since knows already. The margin is for instances whose clocks differ a little.
    var isStillNews: SQL = "joined_at <= \(step.event.happenedAt + .seconds(5))"
    if step.event.kind == .reminderDue {
      // A cancellation overtakes a long roster's reminders.
      isStillNews +=
        " AND (SELECT status FROM activities WHERE activity_id = \(id)) <> \(ActivityStatus.cancelled.rawValue)"
    }
    func places(waiting: Bool) -> SQL {
      """
      SELECT activity_participant_id, user_id FROM activity_participants
      WHERE activity_id = \(id) AND is_waiting = \(waiting) AND activity_participant_id > \(step.position)
        AND \(sql: .hiddenFromPlanner(isStillNews))
      ORDER BY 1 LIMIT \(step.limit)
      """
    }
    let roster: SQL =
      audience == .confirmed
      ? places(waiting: false)
      : "(\(sql: places(waiting: false))) UNION ALL (\(sql: places(waiting: true))) ORDER BY 1 LIMIT \(step.limit)"
    let results = try await transaction.query(each: [
      roster, "SELECT creator_id FROM activities WHERE activity_id = \(id) AND creator_id IS NOT NULL",
    ])
    let found = try results[0].map { try (placeID: $0.next(Int64.self), userID: $0.next(Int64.self)) }
    var ids = found.map(\.userID)
    if audience == .everyone, let organiserID = try results[1].values(of: Int64.self).first {
      // The organiser is told once, in the first step, whether or not they have a place.
      ids.removeAll { $0 == organiserID }
      if step.position == 0 { ids.append(organiserID) }
    }
    return (ids, found.count == step.limit ? found.last?.placeID : nil)
  }
}

/// A channel's way to hear of new notices, so that it can queue a delivery for those whom it reaches.
protocol NoticeOutlet: Sendable {
  /// A person's notices of one kind and `step.batch` belong in one delivery.
  func addDeliveries(
    of kind: NoticeKind, to userIDs: [Int64], for step: EventStep, in transaction: Transaction)
}
