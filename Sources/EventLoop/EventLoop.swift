import CLinux
import Glibc

/// One thread that waits on its sockets and runs the tasks that prefer it.
///
/// Whatever belongs to a loop is touched on its thread alone, and so needs no lock. Only `execute`, `run`,
/// `enqueue` and `stop` may be called from elsewhere.
package final class EventLoop: TaskExecutor, @unchecked Sendable {
  private enum Work {
    case job(UnownedJob)
    case closure(@Sendable () -> Void)
  }

  /// The loop whose thread this is.
  package static var current: EventLoop? {
    clinux_thread_pointer().map { Unmanaged<EventLoop>.fromOpaque($0).takeUnretainedValue() }
  }

  /// How many loops keep every core busy.
  package static var coreCount: Int { Int(clinux_usable_cores()) }

  /// When this turn began: a clock that costs nothing to read.
  package private(set) var now = ContinuousClock.now

  let poller: Poller
  var timers = TimerHeap()
  private let doorbell: Int32
  private let inbox = Locked<[Work]>([])
  private var ready: [Work] = []
  private var running: [Work] = []
  private var beforeWaiting: [() -> Void] = []
  private var isStopped = false

  /// Starts the loop's thread, which keeps the loop alive until `stop`.
  package init(name: String = "loop") throws(SystemError) {
    poller = try Poller()
    doorbell = try SystemError.check(eventfd(0, Int32(EFD_NONBLOCK | EFD_CLOEXEC)), "create an eventfd")
    _ = try poller.watch(doorbell, for: .readable) { [unowned self] _ in collectInbox() }
    try startThread(named: name) { self.turnUntilStopped() }
  }

  deinit { close(doorbell) }

  package var isCurrent: Bool { clinux_thread_pointer() == Unmanaged.passUnretained(self).toOpaque() }

  package func enqueue(_ job: consuming ExecutorJob) { submit(.job(UnownedJob(job))) }

  /// Runs `work` on the loop, after whatever is running now.
  package func execute(_ work: @escaping @Sendable () -> Void) { submit(.closure(work)) }

  /// Runs `body` as a task on the loop and waits for it. Cancelling the caller cancels it.
  package func run<Result: Sendable>(
    _ body: @escaping @Sendable () async throws -> Result
  ) async throws -> Result {
    let task = Task.detached(executorPreference: self) { try await body() }
    return try await withTaskCancellationHandler(operation: { try await task.value }, onCancel: task.cancel)
  }

  /// Runs `work` once, when the tasks of this turn have run: the moment to send what they have batched.
  package func atEndOfTurn(_ work: @escaping () -> Void) {
    assert(isCurrent)
    beforeWaiting.append(work)
  }

  /// Ends the thread after this turn. Tasks that are still suspended never resume, so finish them first.
  package func stop() { execute { self.isStopped = true } }

  private func submit(_ work: Work) {
    if isCurrent { return ready.append(work) }
    let wasEmpty = inbox.withLock { waiting in
      waiting.append(work)
      return waiting.count == 1
    }
    if wasEmpty { eventfd_write(doorbell, 1) }
  }

  private func collectInbox() {
    var rings: eventfd_t = 0
    eventfd_read(doorbell, &rings)
    inbox.withLock { waiting in
      ready += waiting
      waiting.removeAll(keepingCapacity: true)
    }
  }

  private func turnUntilStopped() {
    clinux_set_thread_pointer(Unmanaged.passUnretained(self).toOpaque())
    defer { clinux_set_thread_pointer(nil) }
    while !isStopped {
      let isIdle = ready.isEmpty && beforeWaiting.isEmpty
      let count = poller.wait(atMost: isIdle ? timers.nextDeadline.map { $0 - .now } : .zero)
      now = .now
      poller.dispatch(count)
      while let work = timers.popDue(at: now) { work() }
      runReadyWork()
      let endOfTurn = beforeWaiting
      beforeWaiting = []
      for work in endOfTurn { work() }
    }
  }

  /// Bounded, so that tasks which keep waking each other cannot starve the sockets.
  private func runReadyWork() {
    for _ in 0..<8 where !ready.isEmpty {
      swap(&ready, &running)
      for work in running {
        switch work {
        case .job(let job): job.runSynchronously(on: asUnownedTaskExecutor())
        case .closure(let closure): closure()
        }
      }
      running.removeAll(keepingCapacity: true)
    }
  }
}
