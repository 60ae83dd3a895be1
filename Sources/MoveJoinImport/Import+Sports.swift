import MoveJoinCore
import Postgres

private enum SportColumn: String, Column {
  case name, code
  case ukrainianName = "name_uk"

  static let required: [Self] = [.name]

  var aliases: [String] { self == .name ? ["sport", "activitytypename"] : [] }
}

/// What is empty was not given.
private struct Sport: Equatable {
  var code: String
  var name: String
  var ukrainianName: String

  /// A code, where there is one, says which sport is meant, so that it can be renamed.
  func index(in sports: [Sport]) -> Int? {
    let (key, madeCode) = (name.searchKey, self.madeCode)
    return sports.firstIndex { $0.code == code }
      ?? sports.firstIndex { $0.name.searchKey == key || $0.ukrainianName.searchKey == key }
      ?? sports.firstIndex { $0.code == madeCode }
  }

  var names: SQL { "\(name), nullif(\(ukrainianName), '')" }

  var madeCode: String { code.isEmpty ? name.searchKey.replacing(" ", with: "_") : code }

  /// A code never changes: apps choose icons by it.
  mutating func update(from row: Sport) {
    if row.code == code || row.name.searchKey == name.searchKey { name = row.name }
    if !row.ukrainianName.isEmpty { ukrainianName = row.ukrainianName }
  }
}

extension Import {
  /// The list is not paged.
  private static let mostSports = 1000

  package func sports() async throws -> Summary {
    let table = try Table<SportColumn>(text)
    // Cities have names too.
    guard (try? Table<CityColumn>(text)) == nil else {
      throw ImportError("it lists cities. Use: import cities")
    }
    let rows = try table.rows { cell in
      try Sport(
        code: cell(.code).checked(as: "code", length: 0...200).searchKey.replacing(" ", with: "_"),
        name: cell(.name).checkedName(as: "name"),
        ukrainianName: cell(.ukrainianName).checkedText(as: "name_uk"))
    }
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
    var (sports, seen) = (stored, Set<Int>())
    for row in rows {
      let index = row.index(in: sports) ?? sports.count
      if index == sports.count { sports.append(Sport(code: row.madeCode, name: row.name, ukrainianName: "")) }
      if seen.insert(index).inserted { sports[index].update(from: row) }
    }
    let (added, updated) = (sports[stored.count...], zip(stored, sports).filter(!=).map(\.1))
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
