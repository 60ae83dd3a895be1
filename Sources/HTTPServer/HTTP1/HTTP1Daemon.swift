import CMicrohttpd
import EventLoop
import Glibc

/// libmicrohttpd, driven by one loop.
///
/// Suspending a connection while its responder works costs three system calls, more than the rest of a
/// request. So a connection at first just *waits*: the library asks for its response again on every run.
/// Only one that is still waiting a whole tick later is suspended.
final class HTTP1Daemon {
  private static let tickLength = Duration.milliseconds(5)

  /// Counts only while some connection waits.
  private(set) var tick = 0
  var waitingConnections = 0
  private let loop: EventLoop
  private var handle: OpaquePointer?
  private var watch: Watch?
  private var ticker: LoopTimer?
  private var isRunDue = false
  private var isRunning = false
  private var hasProgressed = false
  private var runsSinceRest = 0
  private var arriving: HTTP1Connection?

  init(loop: EventLoop, limits: Limits) throws(SystemError) {
    self.loop = loop
    // The library keeps its index of the request's headers, and the response's headers, in the same space.
    handle = cmhd_start(
      Unmanaged.passUnretained(self).toOpaque(), Microhttpd.isVersion1, limits.headerBytes + (8 << 10),
      { daemon, handle, context, event in
        if event == .CONNECTION_NOTIFY_STARTED, let daemon {
          let connection = Unmanaged<HTTP1Daemon>.fromOpaque(daemon).takeUnretainedValue().arriving
          context?.pointee = connection.map { Unmanaged.passUnretained($0).toOpaque() }
          connection?.opened(as: handle)
        } else {
          HTTP1Connection.at(context?.pointee)?.closed()
        }
      },
      { _, target, handle in
        let context = cmhd_socket_context(handle)
        HTTP1Connection.at(context)?.begin(target: Bytes(cString: target))
        return context
      },
      { _, _, _, method, version, body, size, context in
        guard let connection = HTTP1Connection.at(context?.pointee), let size else { return .NO }
        defer { size.pointee = 0 }
        return connection.advance(method, version, body: Bytes(body, count: size.pointee)) ? .YES : .NO
      },
      { _, _, context, _ in HTTP1Connection.at(context?.pointee)?.completed() })
    guard let handle else { throw SystemError("start libmicrohttpd", code: errno) }
    do {
      watch = try loop.watch(cmhd_epoll(handle), for: .readable) { _ in self.run() }
    } catch {
      stop()
      throw error
    }
  }

  /// The library owns the socket from here on, even if it fails.
  func adopt(_ socket: Socket, for connection: HTTP1Connection) {
    guard let handle else { return socket.close() }
    arriving = connection
    defer { arriving = nil }
    var unused = sockaddr(sa_family: sa_family_t(AF_INET), sa_data: sockaddr().sa_data)
    MHD_add_connection(handle, socket.descriptor, &unused, socklen_t(MemoryLayout<sockaddr>.size))
    runSoon()
  }

  /// Says that the library has work which no socket will announce. One run serves the whole turn.
  func runSoon() {
    if isRunning {
      hasProgressed = true
      return
    }
    guard !isRunDue else { return }
    isRunDue = true
    loop.atEndOfTurn {
      self.isRunDue = false
      self.run()
    }
  }

  func run() {
    guard let handle else { return }
    isRunning = true
    hasProgressed = false
    MHD_run(handle)
    isRunning = false
    var timeout: UInt64 = 0
    guard MHD_get_timeout(handle, &timeout) == .YES else {
      runsSinceRest = 0
      return
    }
    // The library always wants to run while a connection waits, or is stuck on a chunk header that fills its
    // buffer. Obeying would spin, so the tick picks up any real work that this hides.
    runsSinceRest += waitingConnections == 0 ? 1 : 0
    if hasProgressed || waitingConnections == 0 && runsSinceRest < 64 { return runSoon() }
    guard ticker == nil else { return }
    ticker = loop.schedule(after: Self.tickLength) {
      self.ticker = nil
      self.tick += 1
      self.run()
    }
  }

  /// No connection may be suspended.
  func stop() {
    watch?.cancel()
    ticker?.cancel()
    watch = nil
    ticker = nil
    if let handle = handle.take() { MHD_stop_daemon(handle) }
  }
}

extension HTTP1Connection {
  fileprivate static func at(_ pointer: UnsafeMutableRawPointer?) -> HTTP1Connection? {
    pointer.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
  }
}
