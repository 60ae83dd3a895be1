package import EventLoop

/// Serves HTTP/1.1 and HTTP/2 without TLS on one port, with the connections spread over `loops`.
package final class HTTPServer: Sendable {
  /// The port that was bound, which is of interest when 0 was asked for.
  package let port: Int
  private let listener: Listener
  private let capacity: Capacity
  private let workers: [Worker]

  /// Returns once the server accepts connections. It serves until `shutDown`.
  package init(
    host: String, port: Int, loops: [EventLoop], limits: Limits = .init(),
    trustedProxies: TrustedProxies = .init(), responder: some Responder
  ) async throws {
    precondition(!loops.isEmpty, "a server needs a loop")
    let capacity = try Capacity(limits, trustedProxies: trustedProxies, workers: loops.count)
    let socket = try Socket.listening(host: host, port: port)
    var workers: [Worker] = []
    do {
      for loop in loops {
        workers.append(try await loop.run { try Worker(loop, limits, capacity, responder) })
      }
      listener = try await loops[0].run { [workers] in try Listener(socket, workers, capacity) }
    } catch {
      socket.close()
      await Self.stop(workers, by: .now)
      throw error
    }
    self.capacity = capacity
    self.workers = workers
    self.port = socket.localPort
  }

  /// Warns a load balancer, stops accepting, ends the streams and lets other requests finish. Those that outlast `grace` are
  /// cancelled and cut off. The loops keep running.
  package func shutDown(grace: Duration) async {
    let deadline = ContinuousClock.now + grace
    let withdrawalTime = capacity.limits.withdrawalTime
    if capacity.readinessPolls.withdraw(lookingBack: withdrawalTime) {
      try? await Task.sleep(for: min(withdrawalTime, grace / 2))
    }
    await listener.close()
    await Self.stop(workers, by: deadline)
  }

  private static func stop(_ workers: [Worker], by deadline: ContinuousClock.Instant) async {
    await withDiscardingTaskGroup { group in
      for worker in workers { group.addTask { await worker.stop(by: deadline) } }
    }
  }
}
