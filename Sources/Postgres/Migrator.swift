/// Moves a database between schema versions.
///
/// Each step is one transaction, with its row in `schema_migrations`, under a lock that all migrators share.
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

  package init(_ migrations: [Migration], in database: Database) {
    self.migrations = migrations
    self.database = database
  }

  package func status() async throws -> [Entry] {
    try await database.transaction { try await status(in: $0) }
  }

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
    while let applied = try await database.transaction({ try await stepUp(to: target, in: $0) }) {
      report(applied)
    }
  }

  /// Undoes every migration above `target`, latest first.
  package func down(to target: Int32, afterEach report: (Migration) -> Void = { _ in }) async throws {
    while let undone = try await database.transaction({ try await stepDown(to: target, in: $0) }) {
      report(undone)
    }
  }

  private func stepUp(to target: Int32?, in transaction: Transaction) async throws -> Migration? {
    guard let next = try stepsUp(from: await lockedStatus(in: transaction), to: target).first else {
      return nil
    }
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
    guard let last = try stepsDown(from: await lockedStatus(in: transaction), to: target).first else {
      return nil
    }
    try await run(last.down, of: last, in: transaction)
    transaction.enqueue("DELETE FROM schema_migrations WHERE version = \(last.version)")
    return last
  }

  private func run(_ script: String, of migration: Migration, in transaction: Transaction) async throws {
    do {
      try await transaction.run(script: script)
    } catch let error as DatabaseError where !error.isDeadlock {
      throw MigrationError("\(migration.name) failed, and nothing of it was kept: \(error)")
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

  private func lockedStatus(in transaction: Transaction) async throws -> [Entry] {
    transaction.enqueue("SELECT pg_advisory_xact_lock(hashtext('schema_migrations'))")
    return try await status(in: transaction)
  }

  private func status(in transaction: Transaction) async throws -> [Entry] {
    // A query on the catalog sees a table that was made while this transaction waited; to_regclass may not.
    let table = try await transaction.query(
      "SELECT FROM pg_tables WHERE tablename = 'schema_migrations' AND schemaname = current_schema()")
    var applied: [Entry] = []
    if !table.isEmpty {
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
