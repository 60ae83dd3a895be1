import MoveJoinModels
import Postgres

extension Organising {
  func countMyActivities(_: CountMyActivitiesRequest, context caller: Caller) async throws -> ActivityCounts {
    let (userID, now) = (try caller.signedIn().userID, clock.now)
    let rows = try await database.query(
      """
      SELECT to_char(a.closes_at AT TIME ZONE a.time_zone, 'YYYY-MM'), a.activity_type_id, count(*)::integer
      FROM activity_participants p JOIN activities a USING (activity_id)
      WHERE p.user_id = \(userID) AND NOT p.is_waiting AND a.status = \(ActivityStatus.scheduled.rawValue)
        AND a.closes_at <= \(now)
        AND a.closes_at AT TIME ZONE a.time_zone
          >= date_trunc('month', \(now) AT TIME ZONE a.time_zone) - interval '11 months'
      GROUP BY 1, 2 ORDER BY 1, 2
      """)
    return ActivityCounts(
      counts: try rows.map {
        try ActivityCount(month: $0.next(), activityTypeID: $0.next(), count: $0.next())
      })
  }
}
