import MoveJoinCore
import MoveJoinModels
import Postgres
import WireFormat

extension Activity {
  var closing: Instant { closesAt?.instant ?? Instant(microseconds: 0) }

  /// One without a start ends when it closes.
  var ending: Instant { endsAt?.instant ?? closing }

  func requireOpen(at now: Instant) throws(Failure) {
    guard status != .cancelled else { throw .activityCancelled }
    guard now < closing else { throw .activityStarted }
  }

  func isOpen(at now: Instant) -> Bool { status != .cancelled && now < closing }

  /// The same activity at another start, with its length and the lead of its decision.
  func moved(to start: Instant) -> Activity {
    var moved = self
    moved.startsAt = Timestamp(start)
    moved.closesAt = Timestamp(start)
    moved.endsAt = endsAt.map { Timestamp(start + ($0.instant - closing)) }
    moved.decideAt = decideAt.map { Timestamp(start + ($0.instant - closing)) }
    return moved
  }
}
