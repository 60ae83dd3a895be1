import MoveJoinModels
import Postgres
import WireFormat

/// Notices are written under the activity's lock, with the change that they tell of: once, or not at all.
extension LockedActivity {
  enum Audience {
    /// The organiser, the roster and the queue.
    case everyone
    /// Those who have a place.
    case confirmed
    case only([Int64])
  }

  /// Tells everyone in the audience but the actor.
  func notify(_ audience: Audience, of kind: NoticeKind) {
    write(kind, for: "SELECT * FROM (\(sql: people(in: audience))) p (id) WHERE id <> \(actor.userID ?? 0)")
  }

  /// For what time brings about. Whoever holds the lock did not do it, and is told too.
  func announce(_ kind: NoticeKind, to audience: Audience) { write(kind, for: people(in: audience)) }

  func notify(of comment: Comment) {
    write(
      .commented, commentID: comment.commentID,
      for: """
        (\(sql: people(in: .everyone))) EXCEPT SELECT \(comment.authorID)
        EXCEPT SELECT blocker_id FROM blocks WHERE blocked_id = \(comment.authorID)
        """)
  }

  private func people(in audience: Audience) -> SQL {
    let roster: SQL = "SELECT user_id FROM activity_participants WHERE activity_id = \(activity.activityID)"
    return switch audience {
    case .everyone: "\(sql: roster) UNION SELECT \(activity.creatorID) WHERE \(activity.creatorID != 0)"
    case .confirmed: "\(sql: roster) AND NOT is_waiting"
    case .only(let ids): "SELECT unnest(\(ids))"
    }
  }

  /// A transaction mails each person once for each kind, however many activities it changes.
  private func write(_ kind: NoticeKind, commentID: Int64? = nil, for people: SQL) {
    transaction.enqueue(
      """
      WITH written AS (
        INSERT INTO notices (user_id, activity_id, kind, comment_id, created_at)
        SELECT id, \(activity.activityID), \(kind.rawValue), \(commentID), \(now) FROM (\(sql: people)) people (id)
        RETURNING user_id, kind, batch, created_at)
      INSERT INTO mail (kind, user_id, notice_kind, batch, created_at, send_at)
      SELECT \(MailKind.notice.rawValue), *, created_at FROM written
      WHERE (SELECT email_verified AND NOT notice_mail_off FROM users WHERE user_id = written.user_id)
      ON CONFLICT DO NOTHING
      """)
  }
}

extension Activity {
  func differsInTimeOrPlace(from other: Activity) -> Bool {
    (startsAt, endsAt, venue) != (other.startsAt, other.endsAt, other.venue)
      || location?.latitude != other.location?.latitude || location?.longitude != other.location?.longitude
  }
}
