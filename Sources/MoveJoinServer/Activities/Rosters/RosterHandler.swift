import MoveJoinCore
import MoveJoinModels
import Postgres
import WireFormat

/// Joining and leaving. Each call may be repeated, and then changes nothing, so a retry after a timeout is safe.
struct RosterHandler: Sendable {
  let store: Store

  func join(_ request: JoinActivityRequest, as user: SignedInUser) async throws -> JoinActivityResponse {
    let activity = try await store.changeActivity(
      request.activityID, as: user, to: .see, inviteCode: request.inviteCode
    ) { locked in
      if let party = locked.standing?.party {
        guard let guests = request.guests, guests != party.guests else { return }
        try locked.access.require(.join)
        try await locked.apply(locked.roster.resize(party, to: guests))
      } else {
        try locked.access.require(.join)
        try await locked.apply(
          locked.roster.join(user.id, guests: request.guests ?? 0, waitIfFull: request.waitIfFull))
      }
    }
    return JoinActivityResponse(activity: activity, participant: activity.myPlace)
  }

  func leave(_ request: LeaveActivityRequest, as user: SignedInUser) async throws -> Activity {
    try await store.changeActivity(request.activityID, as: user, to: .see) { locked in
      guard let party = locked.standing?.party else { return }
      try locked.access.require(.leave)
      try await locked.apply(.left(party))
    }
  }

  func remove(_ request: RemoveParticipantRequest, as user: SignedInUser) async throws -> Activity {
    try requireID(request.userID, as: "user_id")
    return try await store.changeActivity(request.activityID, as: user, to: .organise) { locked in
      guard request.userID != user.id else {
        throw Failure.invalid("user_id", "must be someone else's: to give up your own place, leave")
      }
      guard let party = try await locked.standing(of: request.userID)?.party else { return }
      try locked.access.require(.manageRoster)
      locked.transaction.enqueue(
        "INSERT INTO activity_removals (activity_id, user_id) VALUES (\(request.activityID), \(party.userID))"
      )
      try await locked.apply(.left(party))
    }
  }

  func list(_ request: ListParticipantsRequest, as user: SignedInUser) async throws -> ActivityParticipants {
    let id = request.activityID
    let page = try Page(of: "roster", size: request.pageSize, token: request.pageToken)
    try await user.viewer.require(
      .see, on: id, inviteCode: request.inviteCode, at: store.clock.now, in: store.database)
    // A page token's position is 1 once the list has reached the queue.
    let isInQueue = page.after?.position == 1
    let queue: SQL = """
      SELECT activity_participant_id FROM activity_participants WHERE activity_id = \(id) AND is_waiting ORDER BY 1
      """
    var participants = try await store.database.read(
      """
      SELECT
        activity_participant_id,
        user_id,
        (SELECT display_name FROM users WHERE user_id = p.user_id),
        joined_at,
        guests,
        CASE WHEN is_waiting THEN array_position(ARRAY(\(sql: queue)), activity_participant_id) ELSE 0 END
      FROM activity_participants p
      WHERE activity_id = \(id) AND (is_waiting, activity_participant_id) > (\(isInQueue), \(page.after?.id ?? 0))
      ORDER BY is_waiting, activity_participant_id LIMIT \(page.limit)
      """
    ).map { row in
      try ActivityParticipant(
        activityParticipantID: row.next(),
        activityID: id,
        participantUserID: row.next(),
        displayName: row.next(),
        joinedAt: Timestamp(row.next()),
        guests: row.next(),
        waitlistPosition: row.next())
    }
    let token = page.finish(&participants) { ($0.waitlistPosition > 0 ? 1 : 0, $0.activityParticipantID) }
    return ActivityParticipants(activityParticipants: participants, nextPageToken: token)
  }
}
