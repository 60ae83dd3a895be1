import Foundation
import MoveJoinCore
import Testing
import WireFormat

func instant(_ text: String) -> Instant {
  Instant(microseconds: Int64(ISO8601DateFormatter().date(from: text)!.timeIntervalSince1970) * 1_000_000)
}

struct ZoneTests {
  @Test func aZoneGivesItsOffsetsAndChanges() throws {
    let london = try #require(Zone(named: "Europe/London"))
    #expect(london.offsetSeconds(at: instant("2024-03-31T00:59:59Z")) == 0)
    #expect(london.offsetSeconds(at: instant("2024-03-31T01:00:00Z")) == 3600)
    #expect(
      london.clockChanges(after: instant("2024-01-01T00:00:00Z"), through: instant("2025-01-01T00:00:00Z"))
        == [instant("2024-03-31T01:00:00Z"), instant("2024-10-27T01:00:00Z")])
    #expect(Zone(named: "Europe/Atlantis") == nil)
  }

  @Test func aTimeBeyondTheYear9999CanStillBeWritten() throws {
    let far = Timestamp(instant("9999-01-01T00:00:00Z") + .days(3650))
    #expect(String(decoding: try far.json(), as: UTF8.self) == #""9999-12-31T23:59:59Z""#)
  }
}
