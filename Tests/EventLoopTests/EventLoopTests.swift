import EventLoop
import Glibc
import Testing

struct EventLoopTests {
  @Test func aTaskReturnsToItsLoopAfterEverySuspension() async throws {
    let loop = try EventLoop()
    defer { loop.stop() }
    let places = try await loop.run {
      var places = [loop.isCurrent]
      try await Task.sleep(for: .milliseconds(1))
      places.append(loop.isCurrent)
      await Task.detached {}.value
      return places + [EventLoop.current === loop]
    }
    #expect(places == [true, true, true])
    #expect(EventLoop.current == nil)
  }

  @Test func timersFireInOrderUnlessCancelled() async throws {
    let loop = try EventLoop()
    defer { loop.stop() }
    let fired = try await loop.run {
      await withCheckedContinuation { done in
        var fired: [Int] = []
        // All are overdue, and so far apart that the time taken to schedule them cannot reorder them.
        let timers = (0..<50).map { $0 * 37 % 50 }.map { rank in
          (rank, loop.schedule(after: .seconds((rank - 50) * 60)) { fired.append(rank) })
        }
        for (rank, timer) in timers where rank % 3 == 0 { timer.cancel() }
        loop.schedule(after: .milliseconds(1)) { done.resume(returning: fired) }
      }
    }
    #expect(fired == (0..<50).filter { $0 % 3 != 0 })
  }

  @Test func aWatchCancelledDuringATurnHearsNothingMore() async throws {
    let loop = try EventLoop()
    defer { loop.stop() }
    let calls = try await loop.run {
      var ends: [Int32] = [0, 0]
      try SystemError.check(socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue), 0, &ends), "pair sockets")
      defer { for end in ends { close(end) } }
      var calls = 0
      var watches: [Watch] = []
      watches = try ends.map { end in
        try loop.watch(end, for: .writable) { _ in
          calls += 1
          for watch in watches { watch.cancel() }
        }
      }
      await withCheckedContinuation { done in loop.schedule(after: .milliseconds(5)) { done.resume() } }
      return calls
    }
    #expect(calls == 1)
  }
}
