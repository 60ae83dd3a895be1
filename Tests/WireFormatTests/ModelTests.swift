import MoveJoinModels
import Testing
import WireFormat

@Suite struct ModelTests {
  let activity = Activity(
    activityID: 300, title: "Біг \"5\"\n", capacity: 12, startsAt: Timestamp(seconds: 1_803_925_800),
    location: Location(latitude: 50.4501, longitude: -30), status: .scheduled)

  @Test func binary() throws {
    #expect(Activity(activityID: 300, capacity: 12).protobuf() == [0x08, 0xAC, 0x02, 0x48, 0x0C])
    let page = Activities(activities: Array(repeating: activity, count: 500), nextPageToken: "next")
    #expect(try Activities(protobuf: page.protobuf()) == page)
  }

  @Test func json() throws {
    let text =
      #"{"activityId":"300","title":"Біг \"5\"\n","capacity":12,"startsAt":"2027-03-01T18:30:00Z","#
      + #""location":{"latitude":50.4501,"longitude":-30},"status":"ACTIVITY_STATUS_SCHEDULED"}"#
    #expect(String(decoding: try activity.json(), as: UTF8.self) == text)
    #expect(try Activity(json: Array(text.utf8)) == activity)
  }

  @Test func errorsNameTheFieldAndOffset() {
    let error = #expect(throws: WireError.self) {
      try Activities(protobuf: [0x0A, 0, 0x0A, 3, 0x22, 1, 0xFF])
    }
    #expect(error?.description == "invalid UTF-8 in activities[1].title at byte 6")
  }

  @Test func methodsKnowTheirPaths() {
    #expect(RosterService.joinActivity.path == "/movejoin.v1.RosterService/JoinActivity")
    #expect(RosterService.joinActivity.idempotency == .idempotent)
    #expect(
      MoveJoinSchema.methods.contains { $0.name == "JoinActivity" && $0.request == JoinActivityRequest.self })
  }
}
