import MoveJoinCore
import MoveJoinModels
import Testing

struct NoticeTextTests {
  private func text(_ kind: NoticeKind, games: Int = 1, after time: Duration = .zero) -> NoticeText? {
    let topic = NoticeText.Topic(ActivityAccess(game(), standing: standing(), at: now + time))
    return NoticeText(
      kind, about: Array(repeating: topic, count: games), in: testLanguages.english, at: now + time,
      link: { "/\($0)" })
  }

  @Test func aLongListIsCutAndCounted() throws {
    let told = try #require(text(.cancelled, games: 23))
    #expect(told.headline == "Cancelled: Football (+22)")
    #expect(told.items.count == 20 && told.remainder == "And 3 more.")
    #expect(told.items[0].time == "Sunday, 3 March 2030, 14:00 - 15:30 (Europe/Kyiv)")
  }

  @Test func whatIsNoLongerNewsIsNotSaid() {
    #expect(text(.cancelled, after: .days(3)) == nil)
    #expect(text(.promoted) == nil, "the reader has left again")
    #expect(text(NoticeKind(rawValue: 999)) == nil, "only a later release can word it")
    #expect(text(.removed)?.items.map(\.link) == [nil])
  }
}
