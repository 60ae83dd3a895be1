import MoveJoinCore
import MoveJoinModels

/// One reader of one activity. Once it is made, only the polling task touches its variables.
final class Watcher: @unchecked Sendable {
  let activityID: Int64
  let caller: Caller
  let inviteCode: String
  /// Holds one state, so a slow reader skips to the latest.
  let states: AsyncThrowingStream<Activity, any Error>

  private let mailbox: AsyncThrowingStream<Activity, any Error>.Continuation
  private let pace: WatchPace
  private var latest: Activity
  private var nextReview: ContinuousClock.Instant
  private var sentAt = ContinuousClock.now

  init(_ caller: Caller, inviteCode: String, pace: WatchPace, startingWith activity: Activity) {
    activityID = activity.activityID
    self.caller = caller
    self.inviteCode = inviteCode
    self.pace = pace
    (states, mailbox) = AsyncThrowingStream.makeStream(bufferingPolicy: .bufferingNewest(1))
    latest = activity
    // Readers who arrive together, as after a restart, are not reviewed together.
    nextReview = sentAt + pace.review * Double.random(in: 0...1)
    mailbox.yield(activity)
  }

  /// `version` is nil if the activity has been deleted.
  func isDue(given version: Int64?, at now: ContinuousClock.Instant) -> Bool {
    version != latest.version || now >= nextReview
  }

  func show(_ activity: Activity, at now: ContinuousClock.Instant) {
    if now >= nextReview { nextReview = now + pace.review }
    guard activity != latest else { return }
    latest = activity
    sentAt = now
    mailbox.yield(activity)
  }

  func keepAlive(at now: ContinuousClock.Instant) {
    guard now - sentAt >= pace.silence else { return }
    sentAt = now
    mailbox.yield(latest)
  }

  func end(with failure: Failure) { mailbox.finish(throwing: failure) }
}
