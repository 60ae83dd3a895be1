import MoveJoinCore
import MoveJoinModels
import Postgres
import WireFormat

struct Commenting: CommentServiceHandler {
  let database: Database
  let clock: Clock
  let wordFilter: WordFilter

  func postComment(_ request: PostCommentRequest, context caller: Caller) async throws -> Comment {
    let member = try caller.signedIn()
    let text = try request.text.checked(as: "text", length: 1...2000, allowingLines: true)
    try wordFilter.check(["text": text])
    let requestID = try request.requestID.normalised(as: "request_id", length: 0...200)
    let requestKey = requestID.isEmpty ? nil : Secret.hash("\(request.activityID) \(requestID)")
    return try await database.transaction(key: request.activityID) { transaction in
      transaction.lock(member, .shared)
      let locked = try await LockedActivity(
        request.activityID, as: caller.viewer, clock: clock, in: transaction)
      let organiser = locked.activity.creatorID
      guard organiser == member.userID || locked.actorsParty != nil else { throw Failure.notParticipant }
      // A block leaves people on past rosters, but the organiser could not see what they wrote there.
      transaction.require(
        "SELECT WHERE NOT \(sql: Block.exists(by: organiser, of: member.userID))",
        else: Failure.notParticipant)
      if requestKey != nil {
        let earlier = try await transaction.query(
          "SELECT \(sql: Comment.columns) FROM comments c WHERE author_id = \(member.userID) AND request_key = \(requestKey)"
        )
        if let comment = try earlier.first(Comment.init) { return comment }
      }
      let comment = try await transaction.query(
        """
        INSERT INTO comments AS c (activity_id, author_id, created_at, text, request_key)
        VALUES (\(request.activityID), \(member.userID), \(locked.now), \(text), \(requestKey))
        RETURNING \(sql: Comment.columns)
        """
      ).map(Comment.init)[0]
      locked.notify(of: comment)
      return comment
    }
  }

  func listComments(_ request: ListCommentsRequest, context caller: Caller) async throws -> Comments {
    let userID = try caller.signedIn().userID
    let page = try Page(of: "comments", size: request.pageSize, token: request.pageToken)
    _ = try await caller.viewer.activity(
      request.activityID, inviteCode: request.inviteCode, at: clock.now, in: database)
    // Any number of hidden comments may be passed over, so it is no short read.
    var comments = try await database.query(
      """
      SELECT \(sql: Comment.columns) FROM comments c
      WHERE activity_id = \(request.activityID) AND comment_id < \(page.after?.id ?? .max)
        AND \(sql: Comment.isShown(to: userID))
      ORDER BY comment_id DESC LIMIT \(page.limit)
      """
    ).map(Comment.init)
    let token = page.finish(&comments) { (0, $0.commentID) }
    return Comments(comments: comments, nextPageToken: token)
  }

  /// Deleting again changes nothing, so a retry is safe.
  func deleteComment(_ request: DeleteCommentRequest, context caller: Caller) async throws
    -> DeleteCommentResponse
  {
    let userID = try caller.signedIn().userID
    try await database.transaction { transaction in
      transaction.enqueue(
        """
        DELETE FROM comments c WHERE comment_id = \(request.commentID)
          AND \(userID) IN (author_id, (SELECT creator_id FROM activities WHERE activity_id = c.activity_id))
        """)
      transaction.require(
        "SELECT WHERE NOT EXISTS (SELECT FROM comments WHERE comment_id = \(request.commentID))",
        else: Failure.notAuthor)
    }
    return DeleteCommentResponse()
  }
}

/// These name the table `c`.
extension Comment {
  static let columns: SQL = """
    comment_id, activity_id, author_id, (SELECT display_name FROM users WHERE user_id = c.author_id), text, created_at
    """

  /// Its author is neither blocked by the reader nor suspended.
  static func isShown(to userID: Int64) -> SQL {
    """
    c.author_id <> ALL(\(sql: Block.ids(blockedBy: "\(userID)")))
    AND (SELECT suspended_at IS NULL FROM users WHERE user_id = c.author_id)
    """
  }

  init(row: inout Row) throws {
    try self.init(
      commentID: row.next(), activityID: row.next(), authorID: row.next(), authorName: row.next(),
      text: row.next(), createdAt: Timestamp(row.next()))
  }
}

extension Failure {
  static let commentNotFound = Failure(.notFound, "COMMENT_NOT_FOUND", "There is no such comment.")
  fileprivate static let notParticipant = Failure(
    .permissionDenied, "NOT_PARTICIPANT", "Only people who are in the activity can comment on it.")
  fileprivate static let notAuthor = Failure(
    .permissionDenied, "NOT_AUTHOR", "Only its author and the organiser can delete a comment.")
}
