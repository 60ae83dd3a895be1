/// The schema that migrations are applied in: the first on the search path that exists.
///
/// It may be shared with other programs, or closed to this role. Each refusal here says how to go on.
struct MigrationSite {
  private static let useOwnSchema =
    "Give MoveJoin a database of its own, or a schema: CREATE SCHEMA AUTHORIZATION followed by its role's name"

  private let name: String
  private let role: String
  private let isWritable: Bool
  private let tables: [String]

  /// Whether migrations have been applied here before.
  var hasHistory: Bool { tables.contains("schema_migrations") }

  init(in transaction: Transaction) async throws {
    // A query on the catalog sees a table that was made while this transaction waited; to_regclass may not.
    let results = try await transaction.query(each: [
      """
      SELECT nspname::text, quote_ident(current_user), has_schema_privilege(oid, 'CREATE')
      FROM pg_namespace WHERE nspname = current_schema()
      """,
      "SELECT tablename::text FROM pg_tables WHERE schemaname = current_schema()",
      """
      SELECT has_table_privilege(attrelid, 'SELECT')
      FROM pg_attribute
      JOIN pg_class ON pg_class.oid = attrelid
      JOIN pg_namespace ON pg_namespace.oid = relnamespace
      WHERE nspname = current_schema() AND relname = 'schema_migrations'
        AND attname = 'checksum' AND atttypid = 'bytea'::regtype
      """,
    ])
    let schema = try results[0].first { row in
      try (name: row.next(String.self), role: row.next(String.self), isWritable: row.next(Bool.self))
    }
    guard let schema else {
      throw MigrationError(
        "no schema on the search_path exists and is open to this role. Create it, or grant USAGE on it. "
          + "Or: \(Self.useOwnSchema)")
    }
    name = schema.name
    role = schema.role
    isWritable = schema.isWritable
    tables = try results[1].values()

    guard hasHistory else { return }
    guard let canReadHistory = try results[2].values(of: Bool.self).first else {
      throw MigrationError("\(name).schema_migrations belongs to another program. \(Self.useOwnSchema)")
    }
    guard canReadHistory else {
      throw MigrationError(
        "the role \(role) may not read \(name).schema_migrations. Connect as the role that owns the tables")
    }
  }

  /// Checks all the steps before the first, so that none is left among another program's tables.
  func requireRoom(for steps: [Migration]) throws {
    guard isWritable else {
      throw MigrationError(
        "the role \(role) may not create tables in the schema \(name). As the database's owner, run "
          + "GRANT CREATE ON SCHEMA \(name) TO \(role), or give it its own: CREATE SCHEMA AUTHORIZATION \(role)"
      )
    }
    if !hasHistory, let taken = steps.flatMap(\.tables).first(where: tables.contains) {
      throw MigrationError("\(name).\(taken) belongs to another program. \(Self.useOwnSchema)")
    }
  }
}
