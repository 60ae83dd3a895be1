import MoveJoinCore
import MoveJoinModels
import Postgres

/// Queues a mail for each person who has verified their mail address and wants notices mailed.
struct MailOutlet: NoticeOutlet {
  func addDeliveries(
    of kind: NoticeKind, to userIDs: [Int64], for step: EventStep, in transaction: Transaction
  ) {
    let time = step.event.happenedAt
    transaction.enqueue(
      """
      INSERT INTO mail (kind, user_id, notice_kind, batch, priority, created_at, send_at)
      SELECT \(MailKind.notice.rawValue), user_id, \(kind.rawValue), \(step.batch), \(step.priority.rawValue), \(time), \(time)
      FROM users WHERE user_id = ANY(\(userIDs)) AND email_verified AND NOT notice_mail_off
      ON CONFLICT DO NOTHING
      """)
  }
}
