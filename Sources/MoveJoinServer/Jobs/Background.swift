import Postgres

/// All that a server does without being asked.
struct Background: Sendable {
  private let jobs: JobRunner
  private let sweeper: Sweeper
  private let couriers: [Courier]

  init(_ configuration: Server.Configuration, database: Database, links: Links) throws {
    let (clock, log) = (configuration.clock, configuration.log)
    jobs = JobRunner(
      jobs: [.decideQuorum, .extendSeries, .remind, .mailReset], database: database, clock: clock, log: log)
    sweeper = Sweeper(database: database, clock: clock, log: log)
    let outbox = Outbox(database: database, clock: clock, contact: configuration.contact?.text)
    let sender =
      configuration.mailSender?.text ?? "movejoin@\(configuration.publicURL?.domain ?? "localhost")"
    couriers =
      try configuration.mailRoute.map { route in
        try Outbox.Lane.allCases.map {
          try Courier($0, of: outbox, route: route, sender: sender, links: links, log: log)
        }
      } ?? []
  }

  func runUntilCancelled() async {
    await withDiscardingTaskGroup { tasks in
      tasks.addTask { await jobs.runUntilCancelled() }
      tasks.addTask { await sweeper.runUntilCancelled() }
      tasks.addTask {
        await SearchKeyRewriter(database: sweeper.database).runUntilCancelled(log: sweeper.log)
      }
      for courier in couriers { tasks.addTask { await courier.runUntilCancelled() } }
    }
  }

  func runDue() async throws {
    try await jobs.runDue()
    for courier in couriers { try await courier.sendDue() }
  }

  func sweep() async throws { try await sweeper.sweep() }
}
