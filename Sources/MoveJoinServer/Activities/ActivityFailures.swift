import MoveJoinCore

extension Failure {
  static let activityNotFound = Failure(.notFound, "ACTIVITY_NOT_FOUND", "There is no such activity.")
  static let notOrganiser = Failure(.permissionDenied, "NOT_ORGANISER", "Only the organiser can do that.")
  static let activityStarted = Failure(
    .failedPrecondition, "ACTIVITY_STARTED",
    "The activity has started, so it and its roster no longer change.")
  static let activityCancelled = Failure(
    .failedPrecondition, "ACTIVITY_CANCELLED", "The activity was cancelled.")
  static let notInviteOnly = Failure(
    .failedPrecondition, "NOT_INVITE_ONLY",
    "The activity is public, so it has no code. Set invite_only first.")
  static let longLeadInSeries = invalid("decide_at", "must be within 8 weeks of the start in a series")

  static func capacityBelowCount(_ taken: Int32) -> Self {
    Failure(
      .failedPrecondition, "CAPACITY_BELOW_COUNT",
      "\(taken) places are taken, and the capacity cannot be less.",
      field: "capacity")
  }
}
