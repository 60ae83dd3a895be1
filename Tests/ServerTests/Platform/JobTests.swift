import EmbeddedFiles
import EventLoop
import MoveJoinCore
import Postgres
import Testing

@testable import MoveJoinServer

@Suite struct JobTests {
  private func runner(_ work: @escaping Job.Work, in world: World, log: Log = Log { _ in }) -> JobRunner {
    JobRunner(
      work: ["test": work], store: Store(world.database, clock: Clock { world.now }, log: log), log: log)
  }

  private func schedule(count: Int64, in world: World) async throws {
    try await world.database.query("CREATE TABLE done (n bigint)")
    try await world.database.query(
      """
      INSERT INTO jobs (kind, subject_id, run_at)
      SELECT 'test', n, \(world.now) - n * interval '1 day' FROM generate_series(-1, \(count - 1)) n
      """)
  }

  private func done(in world: World) async throws -> [Int64] {
    try await world.database.query("SELECT n FROM done ORDER BY n").values()
  }

  @Test func severalRunnersCatchUpAndDoEachJobOnce() async throws {
    try await withMoveJoin { world in
      let job: Job.Work = { job, change in
        change.transaction.enqueue("INSERT INTO done VALUES (\(job.subjectID))")
      }
      try await schedule(count: 200, in: world)
      _ = try await atOnce(0..<3) { _ in try await runner(job, in: world).runDue() }
      #expect(try await done(in: world) == Array(0..<200))
    }
  }

  @Test func aJobWhoseConnectionDiesIsUndoneAndRunsAgainLater() async throws {
    try await withMoveJoin { world in
      let (attempts, lines) = (Locked(0), Locked<[String]>([]))
      let job: Job.Work = { job, change in
        try await change.transaction.query("INSERT INTO done VALUES (\(job.subjectID))")
        let isFirst = attempts.withLock { count in
          count += 1
          return count == 1
        }
        if isFirst { try await change.transaction.query("SELECT pg_terminate_backend(pg_backend_pid())") }
      }
      let runner = runner(job, in: world, log: Log { line in lines.withLock { $0.append(line) } })
      try await schedule(count: 1, in: world)
      try await runner.runDue()
      #expect(lines.withLock { $0.count } == 1)
      world.time.withLock { $0 = $0 + .seconds(2) }
      try await runner.runDue()
      #expect(try await done(in: world) == [0])
      #expect(attempts.withLock { $0 } == 2)
    }
  }

  @Test func aDeadlockInAJobIsRetriedAtOnce() async throws {
    try await withMoveJoin { world in
      let attempts = Locked(0)
      let job: Job.Work = { job, change in
        let attempt = attempts.withLock { count in
          count += 1
          return count
        }
        if attempt == 1 { try await change.transaction.query("DO $$ BEGIN RAISE deadlock_detected; END $$") }
        change.transaction.enqueue("INSERT INTO done VALUES (\(job.subjectID))")
      }
      let lines = Locked<[String]>([])
      try await schedule(count: 1, in: world)
      try await runner(job, in: world, log: Log { line in lines.withLock { $0.append(line) } }).runDue()
      #expect(try await done(in: world) == [0])
      #expect(lines.withLock { $0 } == [])
    }
  }

  @Test func aPollThatFailsIsLogged() async throws {
    try await withMail { world, _ in
      for table in ["jobs", "mail", "events"] {
        try await world.database.query(
          "ALTER TABLE \(identifier: table) RENAME TO \(identifier: "no_" + table)")
      }
      try await eventually("each poll has logged its failure") {
        let log = world.log.withLock { $0.joined() }
        return ["jobs delayed", "outbox failed", "events delayed"].allSatisfy(log.contains)
      }
    }
  }

  /// The compiler sees to it that each `JobKind` is run. This sees to it that no job is stored under another name.
  @Test func everyJobThatTheSchemaSchedulesIsOfAKindThatIsRun() {
    let schema = embeddedFiles(in: "sql").values.map { String(decoding: $0, as: UTF8.self) }.joined()
    let scheduled = schema.matches(of: /INSERT INTO jobs[^;]*?'(\w+)'/).map { String($0.1) }
    #expect(!scheduled.isEmpty)
    #expect(scheduled.filter { JobKind(rawValue: $0) == nil } == [])
  }
}
