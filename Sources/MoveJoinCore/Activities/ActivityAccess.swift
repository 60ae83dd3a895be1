package import MoveJoinModels

/// What one person may do with one activity, at one moment. Every call asks here, so they all agree.
///
/// To someone who may not see it, an activity does not exist, so no one can trace where a stranger goes.
/// Lists ask PostgreSQL instead, by `Viewer.canSee`. A test holds the two together.
package struct ActivityAccess: Sendable {
  package enum Action: CaseIterable, Sendable {
    case see
    /// Report it, or one of its comments.
    case report
    case join
    case leave
    case comment
    /// What an organiser may do at any time, such as ending its series or deleting a comment.
    case organise
    case edit
    case cancel
    case manageRoster
    case manageInvites
  }

  package let record: ActivityRecord
  /// Nil for a visitor.
  package let standing: Standing?
  private let inviteCode: String
  private let now: Instant

  /// `inviteCode` is the one that the person has sent, if any.
  package init(_ record: ActivityRecord, standing: Standing?, inviteCode: String = "", at now: Instant) {
    self.record = record
    self.standing = standing
    self.inviteCode = inviteCode
    self.now = now
  }

  package func require(_ action: Action) throws(Failure) {
    if let refusal = refusal(of: action) { throw refusal }
  }

  package func allows(_ action: Action) -> Bool { refusal(of: action) == nil }

  /// What a client may offer: `Activity.my_permissions`.
  package var permissions: [Permission] {
    guard let standing else { return [] }
    var granted: [Permission] = []
    if allows(.join) { granted.append(.join) }
    if allows(.leave) { granted.append(.leave) }
    if allows(.comment) { granted.append(.comment) }
    if allows(.edit) { granted.append(.edit) }
    if allows(record.seriesID == nil ? .edit : .organise) { granted.append(.cancel) }
    if allows(.manageRoster) { granted.append(.manageRoster) }
    if allows(.manageInvites) { granted.append(.manageInvites) }
    if allows(.organise) { granted.append(.moderateComments) }
    if allows(.report), !standing.isOrganiser, record.organiserID != nil { granted.append(.report) }
    return granted
  }

  private func refusal(of action: Action) -> Failure? {
    // People often block first and report afterwards, so a block hides nothing from a report.
    guard isVisible(heedingBlocks: action != .report) else { return .activityNotFound }
    guard let standing else { return action == .see ? nil : .noSession }
    let unlessOrganiser: Failure? = standing.isOrganiser ? nil : .notOrganiser
    switch action {
    case .see, .report:
      return nil
    case .join:
      if standing.place == nil, standing.isBlockedByOrganiser { return .cannotJoin }
      if standing.place == nil, standing.wasRemoved { return .removedFromActivity }
      return ifCancelled ?? ifStarted
    case .leave:
      return standing.place == nil ? .notParticipant : ifStarted
    case .comment:
      // A block leaves people on past rosters, but the organiser could not see what they wrote there.
      return isInvolved && !standing.isBlockedByOrganiser ? nil : .notParticipant
    case .organise:
      return unlessOrganiser
    case .edit:
      return unlessOrganiser ?? ifCancelled ?? ifStarted
    case .cancel:
      // Cancelling again changes nothing, so a retry is safe at any time.
      return unlessOrganiser ?? (record.status == .cancelled ? nil : ifStarted)
    case .manageRoster:
      return unlessOrganiser ?? ifStarted
    case .manageInvites:
      return unlessOrganiser ?? (record.inviteCode == nil ? .notInviteOnly : nil)
    }
  }

  private func isVisible(heedingBlocks: Bool) -> Bool {
    if isInvolved { return true }
    if heedingBlocks, standing?.blocksOrganiser == true { return false }
    guard now < record.ending else { return false }
    guard let code = record.inviteCode else { return true }
    return Secret.matches(inviteCode, code)
  }

  /// Whether the person organises it, or is on its roster or in its queue.
  private var isInvolved: Bool { standing?.isOrganiser == true || standing?.place != nil }

  private var ifCancelled: Failure? { record.status == .cancelled ? .activityCancelled : nil }
  private var ifStarted: Failure? { now < record.closesAt ? nil : .activityStarted }
}
