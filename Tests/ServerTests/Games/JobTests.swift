import EventLoop
import MoveJoinCore
import Postgres
import Testing

@testable import MoveJoinServer

@Suite struct JobTests {
  private func runner(_ job: Job, in world: World, log: Log = Log { _ in }) -> JobRunner {
    JobRunner(jobs: [job], database: world.database, clock: Clock { world.now }, log: log)
  }

  private func schedule(_ job: Job, count: Int64, in world: World) async throws {
    try await world.database.query("CREATE TABLE done (n bigint)")
    try await world.database.transaction { transaction in
      for subject in 0..<count {
        transaction.schedule(job, for: subject, at: world.now - .days(Int(subject)))
      }
      transaction.schedule(job, for: -1, at: world.now + .days(1))
    }
  }

  private func done(in world: World) async throws -> [Int64] {
    try await world.database.query("SELECT n FROM done ORDER BY n").values()
  }

  @Test func severalRunnersCatchUpAndDoEachJobOnce() async throws {
    try await withMoveJoin { world in
      let job = Job("count") { subject, transaction, _ in
        transaction.enqueue("INSERT INTO done VALUES (\(subject))")
      }
      try await schedule(job, count: 200, in: world)
      _ = try await atOnce(0..<3) { _ in try await runner(job, in: world).runDue() }
      #expect(try await done(in: world) == Array(0..<200))
    }
  }

  @Test func aJobWhoseConnectionDiesIsUndoneAndRunsAgainLater() async throws {
    try await withMoveJoin { world in
      let (attempts, lines) = (Locked(0), Locked<[String]>([]))
      let job = Job("fragile") { subject, transaction, _ in
        try await transaction.query("INSERT INTO done VALUES (\(subject))")
        let isFirst = attempts.withLock { count in
          count += 1
          return count == 1
        }
        if isFirst { try await transaction.query("SELECT pg_terminate_backend(pg_backend_pid())") }
      }
      let runner = runner(job, in: world, log: Log { line in lines.withLock { $0.append(line) } })
      try await schedule(job, count: 1, in: world)
      try await runner.runDue()
      #expect(lines.withLock { $0.count } == 1)
      world.time.withLock { $0 = $0 + .seconds(2) }
      try await runner.runDue()
      #expect(try await done(in: world) == [0])
      #expect(attempts.withLock { $0 } == 2)
    }
  }
}
