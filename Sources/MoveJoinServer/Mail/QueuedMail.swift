import MoveJoinModels
import Postgres

/// A row of the outbox. What it says is read when it is sent, so it is never stale, and no text is copied.
struct QueuedMail {
  static let columns: SQL = """
    mail_id, attempts, user_id, message_key::text, created_at, kind, address, notice_kind, batch
    """

  let id: Int64
  let attempt: Int32
  private let userID: Int64
  private let key: String
  private let createdAt: Instant
  private let kind: MailKind?
  private let address: String?
  private let noticeKind: NoticeKind
  private let batch: Instant?

  init(row: inout Row) throws {
    (id, attempt, userID, key, createdAt) = try (row.next(), row.next(), row.next(), row.next(), row.next())
    kind = MailKind(rawValue: try row.next())
    address = try row.nextOrNil()
    noticeKind = NoticeKind(rawValue: try row.nextOrNil() ?? 0)
    batch = try row.nextOrNil()
  }

  /// Nil if it is no longer to be sent.
  func letter(at now: Instant, contact: String?, in transaction: Transaction) async throws -> Letter? {
    let reader = try await transaction.query(
      """
      SELECT email, language, CASE WHEN NOT notice_mail_off AND suspended_at IS NULL THEN unsubscribe_token END
      FROM users WHERE user_id = \(userID)
      """
    ).first { row in
      try (
        email: row.next(String.self), language: Language(rawValue: row.next()) ?? .english,
        unsubscribeToken: row.nextOrNil(String.self)
      )
    }
    guard let reader, let kind else { return nil }
    func letter(_ content: Letter.Content) -> Letter {
      Letter(
        key: key, date: createdAt, to: address ?? reader.email, language: reader.language, content: content)
    }
    /// Only hashes are kept, so each attempt has a token of its own. All work: any may be the one that arrived.
    func newToken() -> String {
      let token = Secret.generate()
      transaction.enqueue(
        "INSERT INTO link_tokens VALUES (\(Secret.hash(token)), \(id), \(now + (kind.linkLifetime ?? .zero)))"
      )
      return token
    }

    switch kind {
    case .verify, .changeAddress: return letter(.verify(token: newToken()))
    case .reset: return letter(.reset(token: newToken()))
    case .addressChanged: return letter(.addressChanged)
    case .report:
      return contact.map { Letter(key: key, date: createdAt, to: $0, language: .english, content: .report) }
    case .notice:
      guard let token = reader.unsubscribeToken else { return nil }
      let topics = try await topics(in: reader.language, in: transaction).filter {
        noticeKind.isWorthMailing(about: $0.activity, at: now)
      }
      return topics.isEmpty ? nil : letter(.notice(noticeKind, topics, unsubscribeToken: token))
    }
  }

  private func topics(in language: Language, in transaction: Transaction) async throws -> [Letter.Topic] {
    let notices: SQL = "user_id = \(userID) AND kind = \(noticeKind.rawValue) AND batch = \(batch)"
    let viewer = Viewer(userID: userID, language: language)
    let activities = try viewer.shown(
      in: await transaction.query(
        """
        \(sql: viewer.select())
        WHERE a.activity_id = ANY(ARRAY(
          SELECT activity_id FROM notices n JOIN activities a USING (activity_id)
          WHERE \(sql: notices) AND \(sql: Notice.mayTellOfActivity)))
        ORDER BY a.closes_at, a.activity_id
        """))
    guard noticeKind == .commented else { return activities.map { Letter.Topic(activity: $0) } }
    let comments = try await transaction.query(
      """
      SELECT \(sql: Comment.columns) FROM comments c
      WHERE comment_id = ANY(ARRAY(SELECT comment_id FROM notices WHERE \(sql: notices)))
        AND \(sql: Comment.isShown(to: userID))
      """
    ).map(Comment.init)
    return comments.flatMap { comment in
      activities.filter { $0.activityID == comment.activityID }.map { .init(activity: $0, comment: comment) }
    }
  }
}

extension NoticeKind {
  /// Mail can be late. `activity` is as the reader sees it now.
  fileprivate func isWorthMailing(about activity: Activity, at now: Instant) -> Bool {
    let isOn = activity.status != .cancelled && now < activity.ending
    let isIn = activity.myPlace != nil || !activity.inviteOnly || !activity.inviteCode.isEmpty
    return switch self {
    case .commented: isIn
    case .cancelled, .removed: now < activity.ending
    case .reminder: activity.isOpen(at: now) && activity.myPlace != nil
    case .promoted: isOn && activity.myPlace?.waitlistPosition == 0
    default: isOn && isIn
    }
  }
}
