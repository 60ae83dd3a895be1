import MoveJoinCore
import MoveJoinModels
import Postgres

/// The user's row must be locked already, so that they join and create nothing meanwhile.
extension Transaction {
  /// Removes a person and everything that they typed. Other people's history keeps sport, city and time.
  func deleteAccount(_ userID: Int64, clock: Clock) async throws {
    let touched = try await withdrawFromActivities(userID, clock: clock)
    enqueue("DELETE FROM activity_participants WHERE user_id = \(userID)")
    enqueue(
      """
      UPDATE activities a SET
        creator_id = NULL, creator_name = '', request_key = NULL, series_id = NULL, occurrence = NULL, recurrence = NULL,
        \(sql: Activity.erasure)
      WHERE creator_id = \(userID)
      """)
    enqueue(
      """
      DELETE FROM activities
      WHERE activity_id = ANY(\(touched)) AND creator_id IS NULL AND participants_count + waiting_count = 0
      """)
    try await Guesses.forget(userID, in: self)
    enqueue("DELETE FROM users WHERE user_id = \(userID)")
  }

  /// Cancels the upcoming activities that a person organises, and frees their places in all upcoming ones.
  /// Returns the ids of all that involved them, past ones too, which are now locked.
  @discardableResult
  func withdrawFromActivities(_ userID: Int64, clock: Clock) async throws -> [Int64] {
    let touched: [Int64] = try await query(
      """
      SELECT activity_id FROM activities WHERE activity_id = ANY(ARRAY(\(sql: Activity.ids(involving: userID))))
      ORDER BY activity_id FOR NO KEY UPDATE
      """
    ).values()
    let upcoming = try await LockedActivity.all(
      where: "a.activity_id = ANY(\(touched)) AND a.closes_at > \(clock.now)", as: Viewer(userID: userID),
      clock: clock, in: self)
    for var locked in upcoming {
      if locked.activity.creatorID == userID { locked.cancel() }
      if let party = locked.actorsParty { try await locked.apply(.left(party)) }
    }
    return touched
  }
}

extension Activity {
  /// Sets all that an organiser typed to nothing, in an update of `activities a`.
  static let erasure: SQL = """
    title = '', description = '', venue = '', words = '', has_location = false, version = version + 1,
    (latitude, longitude) = (SELECT latitude, longitude FROM cities WHERE city_id = a.city_id)
    """
}
