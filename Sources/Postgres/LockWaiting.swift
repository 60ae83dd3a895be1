import EventLoop

/// Runs a change of schema without making everyone else queue behind it.
///
/// A statement that waits for a table blocks all who come after it. So each attempt gives up quickly, and
/// the next is made once the transactions that were in its way have ended.
struct LockWaiting: Sendable {
  /// A transaction that holds a lock which the change needs.
  private struct Blocker {
    /// Its virtual transaction id.
    let id: String
    let description: String
  }

  private static let lockTimeout = "250ms"
  /// Lets the statements that queued behind an attempt finish.
  private static let pause = Duration.milliseconds(500)
  /// After this long there is another attempt, and so another report, even if the blockers are still there.
  private static let longestWait = Duration.seconds(60)

  let database: Database
  let report: @Sendable (String) -> Void

  func transaction<Value: Sendable>(_ body: @escaping @Sendable (Transaction) async throws -> Value)
    async throws -> Value
  {
    while true {
      let blockers = Locked<[Blocker]>([])
      do {
        return try await database.transaction { transaction in
          transaction.enqueue("SELECT set_config('lock_timeout', \(Self.lockTimeout), true)")
          let session: Int32 = try await transaction.query("SELECT pg_backend_pid()").value()
          let lookout = Task { try await note(blockersOf: session, in: blockers) }
          defer { lookout.cancel() }
          return try await body(transaction)
        }
      } catch let error as DatabaseError where error.isLockTimeout {
        try await wait(for: blockers.withLock { $0 })
      }
    }
  }

  /// PostgreSQL tells who is in a session's way only while it waits, so another connection keeps asking.
  private func note(blockersOf session: Int32, in blockers: Locked<[Blocker]>) async throws {
    while true {
      try await Task.sleep(for: .milliseconds(50))
      // The start of another role's transaction is hidden, and statements are left out as they can hold secrets.
      let found = try await database.read(
        """
        SELECT DISTINCT held.virtualtransaction, concat(
          CASE wanted.locktype
            WHEN 'advisory' THEN 'another migration'
            ELSE coalesce('the table ' || wanted.relation::regclass, 'a lock') END,
          ', held by ', coalesce('process ' || held.pid, 'a prepared transaction'),
          ' (' || nullif(concat_ws(', ',
            nullif(holder.application_name, ''),
            nullif(holder.backend_type, 'client backend'),
            'role ' || holder.usename,
            'for ' || date_trunc('second', clock_timestamp() - holder.xact_start)), '') || ')')
        FROM pg_locks AS wanted
        JOIN pg_locks AS held ON coalesce(held.pid, 0) = ANY(pg_blocking_pids(wanted.pid))
        LEFT JOIN pg_stat_activity AS holder ON holder.pid = held.pid
        WHERE wanted.pid = \(session) AND NOT wanted.granted
        """
      ).map { Blocker(id: try $0.next(), description: try $0.next()) }
      if !found.isEmpty { blockers.withLock { $0 = found } }
    }
  }

  private func wait(for blockers: [Blocker]) async throws {
    let causes = blockers.isEmpty ? ["a lock"] : blockers.map(\.description)
    report("Waiting for \(causes.joined(separator: "; and ")).")
    let deadline = ContinuousClock.now + Self.longestWait
    repeat {
      try await Task.sleep(for: Self.pause)
      let locks = try await database.read(
        "SELECT FROM pg_locks WHERE virtualtransaction = ANY(\(blockers.map(\.id))) LIMIT 1")
      if locks.isEmpty { return }
    } while ContinuousClock.now < deadline
  }
}
