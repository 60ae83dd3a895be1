import MoveJoinCore

/// A person and their guests, who get places together or not at all.
struct Party: Hashable {
  let userID: Int64
  var guests: Int32
  var isWaiting: Bool

  var size: Int32 { 1 + guests }
}

/// The rules of a roster. They need only its counts, so a join costs the same however many have joined.
struct Roster {
  enum Change: Equatable {
    case joined(Party)
    case resized(Party, guests: Int32)
    case left(Party)
  }

  static let queueLimit: Int32 = 500

  let capacity: Int32
  let maxGuests: Int32
  private(set) var placesTaken: Int32
  private(set) var waitingCount: Int32

  var freePlaces: Int32 { capacity - placesTaken }

  /// No waiting party fits in the free places, so a newcomer who does takes nothing from the queue.
  func join(_ userID: Int64, guests: Int32, waitIfFull: Bool) throws(Failure) -> Change {
    guard (0...maxGuests).contains(guests) else { throw .tooManyGuests(limit: maxGuests) }
    let party = Party(userID: userID, guests: guests, isWaiting: 1 + guests > freePlaces)
    if party.isWaiting, !waitIfFull { throw .activityFull }
    if party.isWaiting, waitingCount >= Self.queueLimit { throw .queueFull }
    return .joined(party)
  }

  /// A party may always shrink, even where the limit on guests has dropped below it.
  func resize(_ party: Party, to guests: Int32) throws(Failure) -> Change {
    guard (0...max(maxGuests, party.guests)).contains(guests) else { throw .tooManyGuests(limit: maxGuests) }
    guard party.isWaiting || guests - party.guests <= freePlaces else { throw .activityFull }
    return .resized(party, guests: guests)
  }

  mutating func apply(_ change: Change) {
    switch change {
    case .joined(let party): if party.isWaiting { waitingCount += 1 } else { placesTaken += party.size }
    case .left(let party): if party.isWaiting { waitingCount -= 1 } else { placesTaken -= party.size }
    case .resized(let party, let guests): if !party.isWaiting { placesTaken += guests - party.guests }
    }
  }

  /// Fills the free places in queue order. A party too large to fit is passed over, and keeps its position.
  mutating func promote(from queue: [Party]) -> [Party] {
    queue.filter { party in
      guard party.size <= freePlaces else { return false }
      placesTaken += party.size
      waitingCount -= 1
      return true
    }
  }
}

extension Failure {
  static let activityFull = Failure(
    .failedPrecondition, "ACTIVITY_FULL",
    "There are not enough free places. Newcomers can queue with wait_if_full.")
  static let queueFull = Failure(.failedPrecondition, "QUEUE_FULL", "The queue is full. Try again later.")
  static let removedFromActivity = Failure(
    .permissionDenied, "REMOVED_FROM_ACTIVITY", "The organiser removed you from this activity.")

  fileprivate static func tooManyGuests(limit: Int32) -> Self {
    invalid("guests", "must be 0 to \(limit) in this activity")
  }
}
