import MoveJoinCore
import Postgres

/// The deliveries that wait in one channel's table, which has the columns `created_at`, `send_at`, `attempts`,
/// `priority` and `finished_at`.
///
/// Taking one leases it, so no transaction is open while it is sent: if its sender dies, the lease runs out and it
/// is taken again. A message may thus be sent twice, but is never lost.
struct DeliveryQueue: Sendable {
  struct Delivery: Sendable {
    let id: Int64
    /// From 1.
    let attempt: Int32
    let createdAt: Instant
  }

  static let lease = Duration.minutes(2)

  let table: SQL
  let idColumn: SQL
  /// Which rows are this queue's, and ready to go.
  let filter: SQL

  func hasDue(at now: Instant, in database: Database) async throws -> Bool {
    try await !database.query("\(sql: due(at: now)) LIMIT 1").isEmpty
  }

  func take(at now: Instant, in transaction: Transaction) async throws -> Delivery? {
    // A backlog comes faster than statistics, and PostgreSQL would sort all of it for each delivery.
    transaction.enqueue("SET LOCAL enable_sort = off")
    defer { transaction.enqueue("SET LOCAL enable_sort = on") }
    return try await transaction.query(
      """
      UPDATE \(sql: table) SET attempts = attempts + 1, send_at = \(now + Self.lease)
      WHERE \(sql: idColumn) = (\(sql: due(at: now)) ORDER BY priority, send_at LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED)
      RETURNING \(sql: idColumn), attempts, created_at
      """
    ).first { try Delivery(id: $0.next(), attempt: $0.next(), createdAt: $0.next()) }
  }

  func hold(_ delivery: Delivery, until time: Instant, in database: Database) async throws {
    try await database.query(
      "UPDATE \(sql: table) SET send_at = \(time) WHERE \(sql: idColumn) = \(delivery.id)")
  }

  func finish(_ delivery: Delivery, at now: Instant, in database: Database) async throws {
    try await database.query(
      "UPDATE \(sql: table) SET finished_at = \(now) WHERE \(sql: idColumn) = \(delivery.id)")
  }

  private func due(at now: Instant) -> SQL {
    "SELECT \(sql: idColumn) FROM \(sql: table) WHERE finished_at IS NULL AND send_at <= \(now) AND \(sql: filter)"
  }
}
