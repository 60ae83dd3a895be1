/// Moves a database between schema versions.
///
/// Each step is one transaction, with its row in `schema_migrations`, under a lock that all migrators share.
/// A step that finds a table in use stands back and tries again, for as long as it takes.
package struct Migrator: Sendable {
  package struct Entry: Sendable {
    package enum State: String, Sendable {
      case applied, pending
      /// Applied, but from other text than this program carries.
      case edited
      /// Applied by a later program.
      case unknown
    }

    package let version: Int32
    package let name: String
    package let state: State
  }

  private let migrations: [Migration]
  private let database: Database
  /// Is given a line that names what a step is waiting for.
  package var reportWait: @Sendable (String) -> Void = { _ in }

  package init(_ migrations: [Migration], in database: Database) {
    self.migrations = migrations
    self.database = database
  }

  package func status() async throws -> [Entry] {
    try await database.transaction { try await status(at: MigrationSite(in: $0), in: $0) }
  }

  /// The tables that all the migrations create.
  package var tables: [String] { ["schema_migrations"] + migrations.flatMap(\.tables) }

  /// What `up` would apply now.
  package func stepsUp(to target: Int32? = nil) async throws -> [Migration] {
    try stepsUp(from: await status(), to: target)
  }

  /// What `down` would undo now.
  package func stepsDown(to target: Int32) async throws -> [Migration] {
    try stepsDown(from: await status(), to: target)
  }

  /// Applies every pending migration, or those up to `target`.
  package func up(to target: Int32? = nil, afterEach report: (Migration) -> Void = { _ in }) async throws {
    while let applied = try await waiting.transaction({ try await stepUp(to: target, in: $0) }) {
      report(applied)
    }
  }

  /// Undoes every migration above `target`, latest first.
  package func down(to target: Int32, afterEach report: (Migration) -> Void = { _ in }) async throws {
    while let undone = try await waiting.transaction({ try await stepDown(to: target, in: $0) }) {
      report(undone)
    }
  }

  private var waiting: LockWaiting { LockWaiting(database: database, report: reportWait) }

  private func stepUp(to target: Int32?, in transaction: Transaction) async throws -> Migration? {
    let site = try await lockedSite(in: transaction)
    let steps = try stepsUp(from: await status(at: site, in: transaction), to: target)
    guard let next = steps.first else { return nil }
    try site.requireRoom(for: steps)
    transaction.enqueue(
      """
      CREATE TABLE IF NOT EXISTS schema_migrations (
        version integer PRIMARY KEY, name text NOT NULL, checksum bytea NOT NULL,
        applied_at timestamptz NOT NULL DEFAULT now())
      """)
    try await run(next.up, of: next, in: transaction)
    transaction.enqueue(
      """
      INSERT INTO schema_migrations (version, name, checksum)
      VALUES (\(next.version), \(next.name), sha256(convert_to(\(next.up), 'UTF8')))
      """)
    return next
  }

  private func stepDown(to target: Int32, in transaction: Transaction) async throws -> Migration? {
    let site = try await lockedSite(in: transaction)
    let steps = try stepsDown(from: await status(at: site, in: transaction), to: target)
    guard let last = steps.first else { return nil }
    try await run(last.down, of: last, in: transaction)
    transaction.enqueue("DELETE FROM schema_migrations WHERE version = \(last.version)")
    return last
  }

  private func run(_ script: String, of migration: Migration, in transaction: Transaction) async throws {
    do {
      try await transaction.run(script: script)
    } catch let error as DatabaseError where !error.isWorthRepeating && !error.isLockTimeout {
      let lacksPrivilege = error.state == "42501"
      let advice = lacksPrivilege ? ". Migrate as the role that owns the tables" : ""
      throw MigrationError("\(migration.name) failed, and nothing of it was kept: \(error)\(advice)")
    }
  }

  private func stepsUp(from status: [Entry], to target: Int32?) throws -> [Migration] {
    try refuseEdits(in: status)
    let latest = migrations.last?.version ?? 0
    if let target, target > latest {
      throw MigrationError("there is no migration \(target): the last is \(latest)")
    }
    let pending = status.filter { $0.state == .pending }.map(\.version)
    return migrations.filter { pending.contains($0.version) && $0.version <= target ?? latest }
  }

  private func stepsDown(from status: [Entry], to target: Int32) throws -> [Migration] {
    try refuseEdits(in: status)
    return try status.reversed().filter { $0.version > target && $0.state != .pending }.map { entry in
      guard let migration = migrations.first(where: { $0.version == entry.version }) else {
        throw MigrationError("\(entry.name) was applied by a later release: undo it with that release")
      }
      return migration
    }
  }

  private func refuseEdits(in status: [Entry]) throws {
    guard let edited = status.first(where: { $0.state == .edited }) else { return }
    throw MigrationError(
      "\(edited.name) was edited after it was applied: its checksum differs. "
        + "Restore its text, and make the change in a new migration")
  }

  private func lockedSite(in transaction: Transaction) async throws -> MigrationSite {
    transaction.enqueue("SELECT pg_advisory_xact_lock(hashtext('schema_migrations'))")
    return try await MigrationSite(in: transaction)
  }

  private func status(at site: MigrationSite, in transaction: Transaction) async throws -> [Entry] {
    var applied: [Entry] = []
    if site.hasHistory {
      applied = try await transaction.query(
        """
        SELECT version, name, checksum = sha256(convert_to(script, 'UTF8'))
        FROM schema_migrations
        LEFT JOIN unnest(\(migrations.map(\.version)), \(migrations.map(\.up))) AS known (version, script)
        USING (version)
        """
      ).map { row in
        Entry(
          version: try row.next(), name: try row.next(),
          state: try row.nextOrNil(Bool.self).map { $0 ? .applied : .edited } ?? .unknown)
      }
    }
    let pending = migrations.filter { migration in !applied.contains { $0.version == migration.version } }
    return (applied + pending.map { Entry(version: $0.version, name: $0.name, state: .pending) })
      .sorted { $0.version < $1.version }
  }
}
