import MoveJoinCore
import MoveJoinModels
import Postgres
import WireFormat

struct Organising: ActivityServiceHandler {
  let database: Database
  let clock: Clock
  let wordFilter: WordFilter
  let watchers: Watchers

  func createActivity(_ request: CreateActivityRequest, context caller: Caller) async throws -> Activity {
    let member = try caller.signedIn()
    guard var typed = request.activity else { throw Failure.invalid("activity", "is needed") }
    guard typed.creatorID == 0 || typed.creatorID == member.userID else { throw Failure.notYou }
    if typed.capacity == 0 { typed.capacity = 10 }
    let edit = try ActivityEdit(Set(ActivityField.allCases), from: typed, at: clock.now)
    try wordFilter.check(edit)
    let requestID = try request.requestID.normalised(as: "request_id", length: 0...200)
    let requestKey = requestID.isEmpty ? nil : Secret.hash("\(member.userID) \(requestID)")
    let cityID = typed.cityID
    return try await database.transaction { transaction in
      transaction.lock(member, .exclusive)
      let earlier = try await transaction.query(
        "SELECT activity_id FROM activities WHERE request_key = \(requestKey)")
      if !earlier.isEmpty { return try await transaction.commit(showing: earlier.value(), to: caller.viewer) }

      let now = clock.now
      var activity = try edit.applied(
        to: Activity(creatorID: member.userID, cityID: cityID, createdAt: Timestamp(now)), at: now)
      transaction.requireCity(cityID)
      try await transaction.requireSport(activity.activityTypeID)
      let id: Int64
      if let recurrence = request.recurrence {
        id = try await Series.create(
          from: activity, recurrence, requestKey: requestKey, at: now, in: transaction)
      } else {
        if activity.inviteOnly { activity.inviteCode = Secret.inviteCode() }
        id = try await transaction.insert(activity, requestKey: requestKey)
      }
      return try await transaction.commit(showing: id, to: caller.viewer)
    }
  }

  func getActivity(_ request: GetActivityRequest, context caller: Caller) async throws -> Activity {
    try await caller.viewer.activity(
      request.activityID, inviteCode: request.inviteCode, at: clock.now, in: database)
  }

  func searchActivities(_ request: SearchActivitiesRequest, context caller: Caller) async throws -> Activities
  {
    try await Search(request, by: caller.viewer, at: clock.now).run(in: database)
  }

  func listMyActivities(_ request: ListMyActivitiesRequest, context caller: Caller) async throws -> Activities
  {
    let member = try caller.signedIn()
    let isSoonestFirst = request.past == false
    let page = try Page(
      of: isSoonestFirst ? "plans" : "history", size: request.pageSize, token: request.pageToken)
    let (beyond, order): (SQL, SQL) =
      isSoonestFirst ? (">", "a.closes_at, a.activity_id") : ("<", "a.closes_at DESC, a.activity_id DESC")
    var filter: SQL = "activity_id = ANY(ARRAY(\(sql: Activity.ids(involving: member.userID))))"
    if let past = request.past { filter += " AND (coalesce(ends_at, closes_at) <= \(clock.now)) = \(past)" }
    if let after = page.after {
      filter +=
        " AND (closes_at, activity_id) \(sql: beyond) (\(Instant(microseconds: after.position)), \(after.id))"
    }
    let source: SQL = """
      (SELECT * FROM activities a WHERE \(sql: filter) ORDER BY \(sql: order) LIMIT \(page.limit)) a
      """
    let rows = try await database.query("\(sql: caller.viewer.select(from: source)) ORDER BY \(sql: order)")
    return Activities(page: page, try caller.viewer.shown(in: rows))
  }

  func updateActivity(_ request: UpdateActivityRequest, context caller: Caller) async throws -> Activity {
    let typed = request.activity ?? Activity()
    return try await organise(typed.activityID, as: caller) { locked in
      let fields = try ActivityField.chosen(by: request.updateMask) { $0.isSet(in: typed) }
      let edit = try ActivityEdit(fields, from: typed, at: locked.now)
      try wordFilter.check(edit)
      try locked.activity.requireOpen(at: locked.now)
      if fields.contains(.sport) { try await locked.transaction.requireSport(typed.activityTypeID) }
      let old = locked.activity
      var series = try await Series(id: old.seriesID, in: locked.transaction)
      let new = try edit.applied(to: old, at: locked.now).withInviteCode(series?.inviteCode)
      try await locked.change(to: new)
      if request.andFollowing {
        try await series?.carry(edit, beyond: old, changedTo: new, as: locked.actor, clock: clock)
      }
    }
  }

  func cancelActivity(_ request: CancelActivityRequest, context caller: Caller) async throws -> Activity {
    try await organise(request.activityID, as: caller) { locked in
      var series =
        request.andFollowing ? try await Series(id: locked.activity.seriesID, in: locked.transaction) : nil
      // A series can be ended from an occurrence that has been played: the next may not exist yet.
      if locked.now < locked.activity.closing {
        locked.cancel()
      } else if locked.activity.status != .cancelled, series == nil {
        throw Failure.activityStarted
      }
      try await series?.end(after: locked.activity, as: locked.actor, clock: clock)
    }
  }

  func replaceInviteCode(_ request: ReplaceInviteCodeRequest, context caller: Caller) async throws -> Activity
  {
    let code = Secret.inviteCode()
    let sharers: SQL = """
      a.activity_id = ANY(\(request.activityID) || ARRAY(
        SELECT activity_id FROM activities
        WHERE series_id = (SELECT series_id FROM activities WHERE activity_id = \(request.activityID))))
      """
    return try await organise(request.activityID, as: caller) { locked in
      guard locked.activity.inviteOnly else { throw Failure.notInviteOnly }
      locked.transaction.enqueue(
        "UPDATE series SET invite_code = \(code) WHERE series_id = \(locked.activity.seriesID)")
      locked.transaction.enqueue(
        "UPDATE activities a SET invite_code = \(code), version = version + 1 WHERE \(sql: sharers) AND invite_code IS NOT NULL"
      )
    }
  }

  /// Makes a change that only the organiser may, and returns the activity after it.
  private func organise(
    _ id: Int64, as caller: Caller, _ change: @escaping @Sendable (inout LockedActivity) async throws -> Void
  ) async throws -> Activity {
    let member = try caller.signedIn()
    return try await database.transaction(key: id) { transaction in
      transaction.lock(member, .exclusive)
      var locked = try await LockedActivity(id, as: caller.viewer, clock: clock, in: transaction)
      try locked.requireOrganiser()
      try await change(&locked)
      return try await locked.commit()
    }
  }
}

extension Activities {
  init(page: Page, _ activities: consuming [Activity]) {
    let token = page.finish(&activities) { ($0.closing.microseconds, $0.activityID) }
    self.init(activities: activities, nextPageToken: token)
  }
}

extension Activity {
  /// An activity that has become invite-only takes its series' code, or a new one.
  func withInviteCode(_ shared: String?) -> Activity {
    var coded = self
    if inviteOnly { coded.inviteCode = shared ?? (inviteCode.isEmpty ? Secret.inviteCode() : inviteCode) }
    return coded
  }
}

extension Secret {
  static func inviteCode() -> String { generate(bytes: 15) }
}
