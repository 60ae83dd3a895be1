import MoveJoinCore
import Postgres

extension Import {
  private static let batchSize = 5000

  /// Takes CSV, or a GeoNames dump. `country` and `timeZone` stand in where the file gives none.
  package func cities(country: String? = nil, timeZone: String? = nil) async throws -> Summary {
    let reader = try await CityReader(zones: Zones(in: database), country: country, timeZone: timeZone)
    let file = try readCities(with: reader)
    let rows = CityMatching.distinct(file.rows)
    var summary = try await database.transaction { try await merge(rows, in: $0) }
    summary.repeated += file.rows.count - rows.count
    summary.ignoredColumns = file.ignoredColumns
    if !isDryRun { try await database.query("VACUUM ANALYZE cities, city_search_keys") }
    return summary
  }

  private func readCities(with reader: CityReader) throws -> (rows: [CityRow], ignoredColumns: [String]) {
    if let dump = GeoNames(text) { return (try dump.cities(with: reader), []) }
    let table = try Table(text, requiring: reader.requiredColumns)
    return (try table.rows { try reader.city($0) }, table.ignored)
  }

  private func merge(_ rows: [CityRow], in transaction: Transaction) async throws -> Summary {
    // This keeps out other imports, but not readers.
    transaction.enqueue("LOCK TABLE cities IN SHARE ROW EXCLUSIVE MODE")
    let stored = try await transaction.storedCities()
    var summary = Summary()
    var remarks = CityRemarks()
    var added: [CityRow] = []
    var changes: [CityWrite] = []
    for (row, match) in zip(rows, CityMatching.match(rows, to: stored)) {
      switch match {
      case .new:
        added.append(row)
      case .repeated:
        summary.repeated += 1
      case .stored(let old):
        let city = old.updated(from: row)
        remarks.noteChange(from: old.city, to: city)
        let newKeys = city.keys.subtracting(old.city.keys)
        if city != old.city { changes.append(CityWrite(id: old.id, city: city, newKeys: newKeys)) }
        if city.differs(from: old.city) { summary.updated += 1 } else { summary.unchanged += 1 }
      }
    }
    remarks.noteTwins(among: added, and: stored.map(\.city))
    summary.added = added.count
    summary.remarks = remarks.sentences
    if !isDryRun { try await write(added, and: changes, in: transaction) }
    return summary
  }

  private func write(_ added: [CityRow], and changes: [CityWrite], in transaction: Transaction) async throws {
    let ids = try await transaction.reserveCityIDs(count: added.count)
    // Changes go last: each holds up that city's activities until the commit.
    let writes =
      zip(ids, added).map { id, city in CityWrite(id: id, city: city, newKeys: city.keys) } + changes
    for start in stride(from: 0, to: writes.count, by: Self.batchSize) {
      let batch = writes[start...].prefix(Self.batchSize)
      try await transaction.write(batch)
      progress(batch.endIndex, writes.count)
    }
  }
}

extension CityRow {
  /// Derived keys do not count: whether they are there yet says nothing about the file.
  fileprivate func differs(from old: CityRow) -> Bool {
    var compared = self
    compared.keys = old.keys.union(nameKeys)
    return compared != old
  }
}
