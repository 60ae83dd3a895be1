import Postgres

extension Import {
  /// The list is not paged.
  private static let mostSports = 1000

  package func sports() async throws -> Summary {
    let table = try Table<SportColumn>(text, requiring: [.name])
    // Cities have names too.
    guard (try? Table<CityColumn>(text, requiring: [.name, .latitude, .longitude])) == nil else {
      throw ImportError("it lists cities. Use: import cities")
    }
    let rows = try table.rows { try Sport($0) }
    guard rows.count <= Self.mostSports else {
      throw ImportError("it has \(rows.count) rows, and sports may have \(Self.mostSports)")
    }
    var summary = try await database.transaction { try await merge(rows, in: $0) }
    summary.ignoredColumns = table.ignored
    return summary
  }

  private func merge(_ rows: [Sport], in transaction: Transaction) async throws -> Summary {
    transaction.enqueue("LOCK TABLE activity_types IN SHARE ROW EXCLUSIVE MODE")
    let stored = try await transaction.query("SELECT code, name, coalesce(name_uk, '') FROM activity_types")
      .map { try Sport(code: $0.next(), name: $0.next(), ukrainianName: $0.next()) }
    var sports = stored
    var seen = Set<Int>()
    for row in rows {
      let index = row.index(in: sports) ?? sports.count
      if index == sports.count { sports.append(Sport(code: row.madeCode, name: row.name, ukrainianName: "")) }
      if seen.insert(index).inserted { sports[index].update(from: row) }
    }
    let added = sports[stored.count...]
    let updated = zip(stored, sports).filter { old, new in old != new }.map { _, new in new }
    if !isDryRun {
      for sport in updated {
        transaction.enqueue(
          "UPDATE activity_types SET (name, name_uk) = (\(sql: sport.names)) WHERE code = \(sport.code)")
      }
      for sport in added {
        transaction.enqueue(
          "INSERT INTO activity_types (code, name, name_uk) VALUES (\(sport.code), \(sql: sport.names))")
      }
    }
    return Summary(
      added: added.count, updated: updated.count, unchanged: seen.count - added.count - updated.count,
      repeated: rows.count - seen.count)
  }
}

extension Sport {
  fileprivate var names: SQL { "\(name), nullif(\(ukrainianName), '')" }
}
