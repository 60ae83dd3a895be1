import MoveJoinCore
import Postgres

/// Whether a removal, or a block either way, keeps a person out of an activity.
enum Welcome {
  static func question(for userID: Int64, in activityID: Int64) -> SQL {
    """
    SELECT EXISTS (SELECT FROM blocks WHERE blocker_id = \(userID) AND blocked_id = a.creator_id OFFSET 0),
      EXISTS (SELECT FROM blocks WHERE blocker_id = a.creator_id AND blocked_id = \(userID) OFFSET 0),
      EXISTS (SELECT FROM activity_removals WHERE user_id = \(userID) AND activity_id = \(activityID))
    FROM activities a WHERE activity_id = \(activityID)
    """
  }

  static func require(_ answer: Rows) throws {
    _ = try answer.map { row in
      for refusal in [Failure.activityNotFound, .cannotJoin, .removedFromActivity] where try row.next() {
        throw refusal
      }
    }
  }
}
