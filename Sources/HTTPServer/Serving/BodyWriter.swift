import EventLoop

/// Where a streamed body goes. It calls its writer's `wake` when its backlog clears.
protocol StreamOutlet: AnyObject {
  var hasBacklog: Bool { get }
  func write(_ bytes: [UInt8])
  func finish(_ end: StreamEnd)
  /// Drops the backlog and the reader.
  func cutOff()
}

/// Sends the body of a streamed response, from the response's task or its children.
package final class BodyWriter: @unchecked Sendable {
  /// Whether the reader has gone. A cancelled stream that still has its reader is being shut down.
  package internal(set) var isAbandoned = false
  private let outlet: any StreamOutlet
  private let allowance: Allowance
  private let loop: EventLoop
  private var waiters: [CheckedContinuation<Void, Never>] = []

  init(_ outlet: any StreamOutlet, allowance: Allowance, loop: EventLoop) {
    self.allowance = allowance
    self.outlet = outlet
    self.loop = loop
  }

  /// Returns when the bytes are on their way: a slow reader slows the writer, and nothing queues up.
  @concurrent package func write(_ bytes: [UInt8]) async throws(CancellationError) {
    guard !isAbandoned, !Task.isCancelled else { throw CancellationError() }
    if !bytes.isEmpty { outlet.write(bytes) }
    if outlet.hasBacklog, !allowance.holdReply(bytes: bytes.count) { outlet.cutOff() }
    while outlet.hasBacklog, !Task.isCancelled {
      await withTaskCancellationHandler {
        await withCheckedContinuation { waiters.append($0) }
      } onCancel: {
        loop.execute { self.wake() }
      }
    }
    guard !isAbandoned, !Task.isCancelled else { throw CancellationError() }
  }

  func wake() {
    if !outlet.hasBacklog { allowance.releaseReply() }
    while let waiter = waiters.popLast() { waiter.resume() }
  }
}
