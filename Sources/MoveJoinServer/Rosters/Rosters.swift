import MoveJoinCore
import MoveJoinModels
import Postgres
import WireFormat

struct Rosters: RosterServiceHandler {
  let database: Database
  let clock: Clock

  /// Joining again keeps your place, so retrying after a timeout is safe.
  func joinActivity(_ request: JoinActivityRequest, context caller: Caller) async throws
    -> JoinActivityResponse
  {
    let userID = try caller.signedIn().userID
    let welcome = Welcome.question(for: userID, in: request.activityID)
    let activity = try await change(
      request.activityID, inviteCode: request.inviteCode, asking: [welcome], as: caller
    ) {
      locked in
      if let party = locked.actorsParty {
        guard let guests = request.guests, guests != party.guests else { return }
        try locked.activity.requireOpen(at: locked.now)
        return try await locked.apply(locked.roster.resize(party, to: guests))
      }
      try Welcome.require(locked.answers[0])
      try locked.activity.requireOpen(at: locked.now)
      try await locked.apply(
        locked.roster.join(userID, guests: request.guests ?? 0, waitIfFull: request.waitIfFull))
    }
    return JoinActivityResponse(activity: activity, participant: activity.myPlace)
  }

  func leaveActivity(_ request: LeaveActivityRequest, context caller: Caller) async throws -> Activity {
    try await change(request.activityID, as: caller) { locked in
      guard let party = locked.actorsParty else {
        let hidden = Block.exists(by: try caller.signedIn().userID, of: locked.activity.creatorID)
        return locked.transaction.require("SELECT WHERE NOT \(sql: hidden)", else: Failure.activityNotFound)
      }
      guard locked.now < locked.activity.closing else { throw Failure.activityStarted }
      try await locked.apply(.left(party))
    }
  }

  func removeParticipant(_ request: RemoveParticipantRequest, context caller: Caller) async throws -> Activity
  {
    try await change(request.activityID, as: caller) { locked in
      try locked.requireOrganiser()
      guard request.userID != locked.activity.creatorID else {
        throw Failure.invalid("user_id", "must be someone else's: to give up your own place, leave")
      }
      guard let party = try await locked.party(of: request.userID) else { return }
      guard locked.now < locked.activity.closing else { throw Failure.activityStarted }
      locked.transaction.enqueue(
        "INSERT INTO activity_removals (activity_id, user_id) VALUES (\(request.activityID), \(party.userID))"
      )
      try await locked.remove(party)
    }
  }

  func listParticipants(_ request: ListParticipantsRequest, context caller: Caller) async throws
    -> ActivityParticipants
  {
    _ = try caller.signedIn()
    let page = try Page(of: "roster", size: request.pageSize, token: request.pageToken)
    let id = try await caller.viewer.activity(
      request.activityID, inviteCode: request.inviteCode, at: clock.now, in: database
    )
    .activityID
    var participants = try await database.read(
      """
      SELECT activity_participant_id, user_id, (SELECT display_name FROM users WHERE user_id = p.user_id), joined_at, guests,
        CASE WHEN is_waiting THEN array_position(
          ARRAY(SELECT activity_participant_id FROM activity_participants WHERE activity_id = \(id) AND is_waiting ORDER BY 1),
          activity_participant_id) ELSE 0 END
      FROM activity_participants p
      WHERE activity_id = \(id)
        AND (is_waiting, activity_participant_id) > (\(page.after?.position == 1), \(page.after?.id ?? 0))
      ORDER BY is_waiting, activity_participant_id LIMIT \(page.limit)
      """
    ).map { row in
      try ActivityParticipant(
        activityParticipantID: row.next(), activityID: id, participantUserID: row.next(),
        displayName: row.next(),
        joinedAt: Timestamp(row.next()), guests: row.next(), waitlistPosition: row.next())
    }
    let token = page.finish(&participants) { ($0.waitlistPosition > 0 ? 1 : 0, $0.activityParticipantID) }
    return ActivityParticipants(activityParticipants: participants, nextPageToken: token)
  }

  private func change(
    _ id: Int64, inviteCode: String = "", asking questions: [SQL] = [], as caller: Caller,
    _ body: @escaping @Sendable (inout LockedActivity) async throws -> Void
  ) async throws -> Activity {
    let member = try caller.signedIn()
    return try await database.transaction(key: id) { transaction in
      transaction.lock(member, .shared)
      var locked = try await LockedActivity(
        id, as: caller.viewer, inviteCode: inviteCode, asking: questions, clock: clock, in: transaction)
      try await body(&locked)
      return try await locked.commit()
    }
  }
}
