import EventLoop
import Glibc

/// Accepts connections on the first worker's loop, and hands each to the least busy worker.
final class Listener: @unchecked Sendable {
  private let socket: Socket
  private let workers: [Worker]
  private let capacity: Capacity
  private var watch: Watch?

  private var loop: EventLoop { workers[0].loop }

  init(_ socket: Socket, _ workers: [Worker], _ capacity: Capacity) throws(SystemError) {
    self.socket = socket
    self.workers = workers
    self.capacity = capacity
    watch = try loop.watch(socket.descriptor, for: .readable) { _ in self.accept(atMost: 64) }
  }

  func close() async {
    await withCheckedContinuation { (closed: CheckedContinuation<Void, Never>) in
      loop.execute { [self] in
        defer { closed.resume() }
        guard watch != nil else { return }
        // These clients have connected already, and may have sent their requests.
        accept(atMost: 8192)
        watch?.cancel()
        watch = nil
        socket.close()
      }
    }
  }

  private func accept(atMost count: Int) {
    for _ in 0..<count {
      do {
        let (client, address) = try socket.accept()
        guard let seat = capacity.seat(for: address) else {
          turnAway(client, address)
          continue
        }
        let worker = workers[seat.worker]
        worker.loop.execute { NewConnection(client, seat, worker).start() }
      } catch {
        if error.code == EAGAIN { return }
        if [EMFILE, ENFILE, ENOBUFS, ENOMEM].contains(error.code) { return pause() }
      }
    }
  }

  /// The client stays in the backlog and the listener stays readable, so trying again at once would spin.
  private func pause() {
    watch?.interest = []
    loop.schedule(after: .milliseconds(50)) { self.watch?.interest = .readable }
  }

  private func turnAway(_ client: Socket, _ address: String) {
    let response = workers[0].responder.respond(to: Request(peerAddress: address), refusal: .overloaded)
    _ = client.discardInput()
    _ = client.send(response.closingMessage(date: workers[0].date.now())[...])
    client.close()
  }
}
