import MoveJoinCore
import MoveJoinModels
import Testing
import WireFormat

struct ActivityEditTests {
  private func edit(_ record: ActivityRecord = game(), _ fields: Set<ActivityField>, _ values: Activity)
    throws
    -> ActivityRecord
  {
    try ActivityEdit(fields, from: values).applied(to: record, at: now)
  }

  private func after(_ time: Duration) -> Timestamp { Timestamp(now + time) }

  @Test func aMoveKeepsTheLengthAndTheLeadOfTheDecision() throws {
    let old = game { $0.quorum = .init(minimum: 3, decideAt: now + .days(1)) }
    let new = try edit(old, [.start], Activity(startsAt: after(.days(5))))
    #expect(new.endsAt == now + .days(5) + .minutes(90))
    #expect(new.quorum?.decideAt == now + .days(4))
    #expect(new.status == .scheduled, "a decision that has been made stands")
    #expect(try edit(old, [.minParticipants], Activity(minParticipants: 4)).status == .awaitingQuorum)
  }

  @Test func fieldsAreCheckedAgainstEachOther() {
    let cases: [(ActivityRecord, Set<ActivityField>, Activity, String)] = [
      (game(), [.start], Activity(startsAt: after(.zero)), "INVALID_FIELD starts_at"),
      (game(), [.start], Activity(startsAt: after(.days(731))), "OK"),
      (game(), [.start], Activity(startsAt: after(.days(732))), "INVALID_FIELD starts_at"),
      (game().moved(to: now + .days(900)), [.title], Activity(title: "New"), "OK"),
      (game { $0.seriesID = 1 }, [.start], Activity(), "INVALID_FIELD starts_at"),
      (game(), [.end], Activity(endsAt: after(.days(17))), "INVALID_FIELD ends_at"),
      (game(), [.minParticipants], Activity(minParticipants: 3), "INVALID_FIELD decide_at"),
      (game(), [.decision], Activity(decideAt: after(.days(1))), "INVALID_FIELD decide_at"),
      (game { $0.placesTaken = 5 }, [.capacity], Activity(capacity: 4), "CAPACITY_BELOW_COUNT capacity"),
    ]
    for (record, fields, values, expected) in cases {
      #expect(reason { _ = try edit(record, fields, values) } == expected, "\(values)")
    }
  }

  @Test func anInviteCodeIsKeptSharedOrDropped() throws {
    let hide = try ActivityEdit([.inviteOnly], from: Activity(inviteOnly: true))
    #expect(try hide.applied(to: game { $0.inviteCode = "own" }, at: now).inviteCode == "own")
    #expect(try hide.applied(to: game(), seriesCode: "shared", at: now).inviteCode == "shared")
    #expect(try hide.applied(to: game(), at: now).inviteCode?.count == 20)
    #expect(try edit(game { $0.inviteCode = "own" }, [.inviteOnly], Activity()).inviteCode == nil)
  }
}
