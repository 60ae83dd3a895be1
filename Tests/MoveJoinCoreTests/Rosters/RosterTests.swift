import MoveJoinCore
import Testing

struct RosterTests {
  private func roster(taken: Int32, waiting: Int32 = 0) -> Roster {
    Roster(of: game { ($0.placesTaken, $0.waitingCount, $0.maxGuests) = (taken, waiting, 3) })
  }

  @Test func aPartyGetsItsPlacesTogetherOrWaits() throws {
    #expect(
      try roster(taken: 8).join(2, guests: 1, waitIfFull: true)
        == .joined(Party(userID: 2, guests: 1, isWaiting: false)))
    #expect(
      try roster(taken: 8).join(2, guests: 2, waitIfFull: true)
        == .joined(Party(userID: 2, guests: 2, isWaiting: true)))
    #expect(reason { _ = try roster(taken: 8).join(2, guests: 2, waitIfFull: false) } == "ACTIVITY_FULL")
    #expect(
      reason { _ = try roster(taken: 10, waiting: 500).join(2, guests: 0, waitIfFull: true) } == "QUEUE_FULL")
    #expect(
      reason { _ = try roster(taken: 1).join(2, guests: 4, waitIfFull: true) } == "INVALID_FIELD guests")
  }

  @Test func aPartyThatDoesNotFitIsPassedOver() {
    var roster = roster(taken: 7, waiting: 4)
    let queue = zip(1..., [3, 1, 1, 0]).map { Party(userID: $0, guests: $1, isWaiting: true) }
    #expect(roster.promote(from: queue).map(\.userID) == [2, 4])
    #expect([roster.placesTaken, roster.waitingCount] == [10, 2])
  }
}
