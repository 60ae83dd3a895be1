import EventLoop

/// All that one request holds of the server's budgets and of its client's share. It holds that until the last
/// copy of the request is released, and until then is used on the request's loop alone.
final class Allowance: @unchecked Sendable {
  /// Anything larger cannot take the last part of a budget, which leaves room for ordinary calls.
  static let largeBytes = 32 << 10
  /// What every request is charged for its bookkeeping covers a reply of this size.
  private static let uncountedReplyBytes = 2 << 10

  let capacity: Capacity
  private let loop: EventLoop
  private var share: ClientShare?
  private var requestBytes = 0
  private var unreadBytes = 0
  private var isStream = false
  private var turn: ClientShare.Turn?
  /// The turn ends with the last of them, since a handler can outlast the reply that was sent in its place.
  private var turnUsers = 0
  /// The largest message that this turn has read or built.
  private var handledBytes = 0

  init(from capacity: Capacity, on loop: EventLoop) {
    self.capacity = capacity
    self.loop = loop
  }

  deinit {
    capacity.requestMemory.giveBack(requestBytes)
    share?.giveBack(requestBytes, of: .requestBytes)
    if isStream { share?.giveBack(1, of: .streams) }
    releaseReply()
  }

  // MARK: The request

  /// Counts what is held so far, and all that follows, against a client. Returns false past its share.
  func charge(to share: ClientShare) -> Bool {
    guard share.take(requestBytes, of: .requestBytes) else {
      share.slowDown(at: loop.now)
      return false
    }
    self.share = share
    return true
  }

  func reserve(bytes: Int) -> Bool {
    let isLarge = requestBytes + bytes > Self.largeBytes
    guard capacity.requestMemory.take(bytes, leavingQuarters: isLarge ? 2 : 0) else { return false }
    if share?.take(bytes, of: .requestBytes, halfOnly: isLarge) == false {
      capacity.requestMemory.giveBack(bytes)
      return false
    }
    requestBytes += bytes
    return true
  }

  /// Streams may never end, so they cannot take the last quarter of the memory.
  func openStream() -> Bool {
    isStream = capacity.requestMemory.hasFree(quarters: 1) && share?.take(1, of: .streams) != false
    return isStream
  }

  // MARK: The turn

  /// Without one, there are no turns to take.
  var hasShare: Bool { share != nil }

  /// Keeps any turn that is taken from now on, until the matching `stopUsingTurn`.
  func useTurn() { turnUsers += 1 }

  func takeTurn() async throws(CancellationError) {
    guard let share, turn == nil else { return }
    turn = share.turnWithoutWaiting()
    if turn == nil { turn = await share.waitForTurn() }
    if turn == nil { throw CancellationError() }
  }

  func noteHandled(bytes: Int) { handledBytes = max(handledBytes, bytes) }

  func stopUsingTurn() {
    turnUsers -= 1
    guard turnUsers == 0, let share, let turn = turn.take() else { return }
    capacity.replyMemory.giveBack(turn.reservedBytes)
    if let rest = share.rest(afterHandling: handledBytes) {
      loop.schedule(after: rest) { share.endTurn() }
    } else {
      share.endTurn()
    }
    handledBytes = 0
  }

  // MARK: The reply

  /// Counts bytes that wait for the client to read them. Returns false if there is no room for them.
  func holdReply(bytes: Int) -> Bool {
    guard bytes > Self.uncountedReplyBytes else { return true }
    guard capacity.replyMemory.take(bytes, leavingQuarters: bytes > Self.largeBytes ? 1 : 0) else {
      return false
    }
    if share?.addUnread(bytes) == false {
      capacity.replyMemory.giveBack(bytes)
      return false
    }
    unreadBytes += bytes
    return true
  }

  func releaseReply() {
    guard unreadBytes > 0 else { return }
    capacity.replyMemory.giveBack(unreadBytes)
    share?.removeUnread(unreadBytes)
    unreadBytes = 0
  }
}
