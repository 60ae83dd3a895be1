import MoveJoinCore
import Postgres

/// Stores what the rules of `Roster` decide. Triggers keep the stored counts.
extension LockedActivity {
  var roster: Roster {
    get { Roster(of: record) }
    set {
      record.placesTaken = newValue.placesTaken
      record.waitingCount = newValue.waitingCount
    }
  }

  /// Stores a change, and gives whatever it frees to the queue.
  mutating func apply(_ rosterChange: Roster.Change) async throws {
    roster.apply(rosterChange)
    switch rosterChange {
    case .joined(let party):
      transaction.enqueue(
        """
        INSERT INTO activity_participants (activity_id, user_id, joined_at, guests, is_waiting)
        VALUES (\(record.id), \(party.userID), \(now), \(party.guests), \(party.isWaiting))
        """)
      recordEvent(.joined, about: party.userID)
    case .resized(let party, let guests):
      transaction.enqueue(
        "UPDATE activity_participants SET guests = \(guests) WHERE \(sql: place(of: party.userID))")
      try await promoteWaiting()
    case .left(let party):
      transaction.enqueue("DELETE FROM activity_participants WHERE \(sql: place(of: party.userID))")
      // An actor who takes someone else off has removed them.
      recordEvent(party.userID == change.actorID ? .left : .removed, about: party.userID)
      try await promoteWaiting()
    }
  }

  mutating func promoteWaiting() async throws {
    guard roster.waitingCount > 0, roster.freePlaces > 0, record.isOpen(at: now) else { return }
    let queue = try await transaction.query(
      """
      SELECT user_id, guests FROM activity_participants
      WHERE activity_id = \(record.id) AND is_waiting ORDER BY activity_participant_id
      """
    ).map { try Party(userID: $0.next(), guests: $0.next(), isWaiting: true) }
    for party in roster.promote(from: queue) {
      transaction.enqueue(
        "UPDATE activity_participants SET is_waiting = false WHERE \(sql: place(of: party.userID))")
      recordEvent(.promoted, about: party.userID)
    }
  }

  private func place(of userID: Int64) -> SQL { "user_id = \(userID) AND activity_id = \(record.id)" }
}
