import HTTPServer
import MoveJoinCore
import MoveJoinModels
import WireFormat

/// The core flow, one path each. They hold no rules: those are the handlers'.
func plainRoutes(_ catalog: Catalog, _ accounts: Accounts, _ organising: Organising, _ rosters: Rosters)
  -> [PlainRoute]
{
  @Sendable func roster(_ call: PlainCall) async throws -> ActivityParticipants {
    let request = try ListParticipantsRequest(
      activityID: call.number("activity_id"), pageSize: call.pageSize, pageToken: call.pageToken,
      inviteCode: call.query("invite_code"))
    return try await rosters.listParticipants(request, context: call.caller)
  }
  @Sendable func firstPage(of activity: Activity, _ call: PlainCall) async throws -> ActivityParticipants {
    do {
      return try await rosters.listParticipants(.init(activityID: activity.activityID), context: call.caller)
    } catch let failure as Failure where failure == .activityNotFound {
      // Leaving an invite-only activity has succeeded, and hides it.
      return ActivityParticipants()
    }
  }

  return [
    PlainRoute(.get, path: "activities/{activity_id}", for: ActivityService.getActivity) { call in
      let request = try GetActivityRequest(
        activityID: call.number("activity_id"), inviteCode: call.query("invite_code"))
      return Activities(activities: [try await organising.getActivity(request, context: call.caller)])
    },
    PlainRoute(.get, path: "activities_list/{city_id}", for: ActivityService.searchActivities) { call in
      let request = try SearchActivitiesRequest(
        cityID: call.number("city_id"), pageSize: call.pageSize, pageToken: call.pageToken)
      guard request.cityID != 0 else { throw Failure.cityNotFound }
      return try await organising.searchActivities(request, context: call.caller)
    },
    PlainRoute(.post, path: "activities", for: ActivityService.createActivity) { call in
      _ = try call.caller.signedIn()
      let request = try CreateActivityRequest(
        activity: call.only(\Activities.activities, named: "activities"))
      return Activities(activities: [try await organising.createActivity(request, context: call.caller)])
    },
    PlainRoute(.get, path: "history/{user_id}", for: ActivityService.listMyActivities) { call in
      try call.requireOwnID()
      let request = try ListMyActivitiesRequest(pageSize: call.pageSize, pageToken: call.pageToken)
      return try await organising.listMyActivities(request, context: call.caller)
    },

    PlainRoute(
      .get, path: "activity_participants/{activity_id}", for: RosterService.listParticipants, roster),
    PlainRoute(.get, .post, path: "join/{activity_id}/{user_id}", for: RosterService.joinActivity) { call in
      try call.requireOwnID()
      let request = try JoinActivityRequest(
        activityID: call.number("activity_id"), inviteCode: call.query("invite_code"))
      return try await firstPage(
        of: rosters.joinActivity(request, context: call.caller).activity ?? Activity(), call)
    },
    PlainRoute(.post, path: "leave/{activity_id}/{user_id}", for: RosterService.leaveActivity) { call in
      try call.requireOwnID()
      let request = try LeaveActivityRequest(activityID: call.number("activity_id"))
      return try await firstPage(of: rosters.leaveActivity(request, context: call.caller), call)
    },

    PlainRoute(.get, path: "cities", for: CatalogService.listCities) { call in
      let request = try ListCitiesRequest(
        query: call.query("query"), pageSize: call.pageSize, pageToken: call.pageToken,
        countryCode: call.query("country_code"))
      return try await catalog.listCities(request, context: call.caller)
    },
    PlainRoute(.get, path: "activity_types", for: CatalogService.listActivityTypes) { call in
      try await catalog.listActivityTypes(.init(), context: call.caller)
    },

    PlainRoute(.post, path: "users", for: AccountService.signUp) { call in
      let request = try SignUpRequest(user: call.only(\Users.users, named: "users"))
      return Users(users: [try await accounts.signUp(request, context: call.caller).user ?? User()])
    },
    PlainRoute(.delete, path: "users/{user_id}", for: AccountService.deleteAccount) { call in
      try call.requireOwnID()
      _ = try await accounts.deleteAccount(
        call.request.body.isEmpty ? .init() : call.body(), context: call.caller)
      return nil
    },
    PlainRoute(.post, path: "sessions", for: AccountService.signIn) { call in
      try await accounts.signIn(call.body(), context: call.caller)
    },
    PlainRoute(.delete, path: "sessions", for: AccountService.signOut) { call in
      _ = try await accounts.signOut(.init(), context: call.caller)
      return nil
    },
    PlainRoute(.get, .post, path: "authorize/{user_id}/{name}/{surname}", for: AccountService.updateProfile) {
      call in
      try call.requireOwnID()
      let request = UpdateProfileRequest(
        user: User(name: call.text("name"), surname: call.text("surname")),
        updateMask: FieldMask(paths: ["name", "surname"]))
      return Users(users: [try await accounts.updateProfile(request, context: call.caller)])
    },
  ]
}
