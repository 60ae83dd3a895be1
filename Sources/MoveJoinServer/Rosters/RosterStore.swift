import MoveJoinModels
import Postgres

extension LockedActivity {
  var roster: Roster {
    get {
      Roster(
        capacity: activity.capacity, maxGuests: activity.maxGuests, placesTaken: activity.participantsCount,
        waitingCount: activity.waitingCount)
    }
    set {
      (activity.participantsCount, activity.waitingCount) = (newValue.placesTaken, newValue.waitingCount)
    }
  }

  var actorsParty: Party? {
    activity.myPlace.map {
      Party(userID: $0.participantUserID, guests: $0.guests, isWaiting: $0.waitlistPosition > 0)
    }
  }

  func party(of userID: Int64) async throws -> Party? {
    try await transaction.query(
      "SELECT user_id, guests, is_waiting FROM activity_participants WHERE \(sql: place(of: userID))"
    ).first(Party.init)
  }

  /// Stores a change, and gives whatever it frees to the queue. Triggers keep the stored counts.
  mutating func apply(_ change: Roster.Change) async throws {
    roster.apply(change)
    switch change {
    case .joined(let party):
      return transaction.enqueue(
        """
        INSERT INTO activity_participants (activity_id, user_id, joined_at, guests, is_waiting)
        VALUES (\(activity.activityID), \(party.userID), \(now), \(party.guests), \(party.isWaiting))
        """)
    case .resized(let party, let guests):
      transaction.enqueue(
        "UPDATE activity_participants SET guests = \(guests) WHERE \(sql: place(of: party.userID))")
    case .left(let party):
      transaction.enqueue("DELETE FROM activity_participants WHERE \(sql: place(of: party.userID))")
    }
    try await promoteWaiting()
  }

  mutating func promoteWaiting() async throws {
    guard roster.waitingCount > 0, roster.freePlaces > 0, activity.isOpen(at: now) else { return }
    let queue = try await transaction.query(
      """
      SELECT user_id, guests, is_waiting FROM activity_participants
      WHERE activity_id = \(activity.activityID) AND is_waiting ORDER BY activity_participant_id
      """
    ).map(Party.init)
    let promoted = roster.promote(from: queue)
    for party in promoted {
      transaction.enqueue(
        "UPDATE activity_participants SET is_waiting = false WHERE \(sql: place(of: party.userID))")
    }
    if !promoted.isEmpty { notify(.only(promoted.map(\.userID)), of: .promoted) }
  }

  /// Takes someone else off the roster or the queue.
  mutating func remove(_ party: Party) async throws {
    notify(.only([party.userID]), of: .removed)
    try await apply(.left(party))
  }

  private func place(of userID: Int64) -> SQL {
    "user_id = \(userID) AND activity_id = \(activity.activityID)"
  }
}

extension Party {
  fileprivate init(row: inout Row) throws {
    try self.init(userID: row.next(), guests: row.next(), isWaiting: row.next())
  }
}
