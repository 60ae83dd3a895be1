import Postgres

extension Import {
  private typealias Change = (id: Int32, city: CityRow, newKeys: Set<String>)

  private static let batchSize = 5000

  /// Takes CSV, or a GeoNames dump.
  package func cities() async throws -> Summary {
    let zones = try await Zones(in: database)
    let (all, ignored) = try readCities(zones: zones)
    let rows = CityMatching.distinct(all)
    var summary = try await database.transaction { try await merge(rows, in: $0) }
    summary.repeated = all.count - rows.count
    summary.ignoredColumns = ignored
    if !isDryRun { try await database.query("VACUUM ANALYZE cities, city_search_keys") }
    return summary
  }

  private func readCities(zones: Zones) throws -> (rows: [CityRow], ignoredColumns: [String]) {
    if let dump = GeoNames(text) { return (try dump.cities(zones: zones), []) }
    let table = try Table<CityColumn>(text)
    return (try table.rows { try CityRow($0, zones: zones) }, table.ignored)
  }

  private func merge(_ rows: [CityRow], in transaction: Transaction) async throws -> Summary {
    // Keeps out other imports, but not readers.
    transaction.enqueue("LOCK TABLE cities IN SHARE ROW EXCLUSIVE MODE")
    let stored = try await storedCities(in: transaction)
    var (changes, added): ([Change], [CityRow]) = ([], [])
    var moves: [String] = []
    for (row, match) in zip(rows, CityMatching.match(rows, to: stored.map(\.city))) {
      guard let (id, old) = match.map({ stored[$0] }) else {
        added.append(row)
        continue
      }
      let city = old.updated(from: row)
      let distance = old.kilometres(to: city)
      if distance > 30 { moves.append("\(old.name) (\(old.region)) by \(Int(distance)) km") }
      if city != old { changes.append((id, city, city.keys.subtracting(old.keys))) }
    }
    let summary = Summary(
      added: added.count, updated: changes.count, unchanged: rows.count - added.count - changes.count,
      moves: moves)
    guard !isDryRun else { return summary }

    // The ids follow the highest in use too, in case a city was inserted with one of its own.
    let last: Int = try await transaction.query(
      """
      SELECT setval(ids, greatest(nextval(ids) - 1, (SELECT max(city_id) FROM cities)) + \(added.count))
      FROM pg_get_serial_sequence('cities', 'city_id') AS ids
      """
    ).value()
    let ids = (last - added.count..<last).map { Int32(clamping: $0 + 1) }
    // Changes go last: each holds up that city's activities until the commit.
    changes = zip(ids, added).map { ($0, $1, $1.keys) } + changes
    for start in stride(from: 0, to: changes.count, by: Self.batchSize) {
      let batch = changes[start...].prefix(Self.batchSize)
      try await write(batch, in: transaction)
      progress(batch.endIndex, changes.count)
    }
    return summary
  }

  private func storedCities(in transaction: Transaction) async throws -> [(id: Int32, city: CityRow)] {
    try await transaction.query(
      """
      SELECT city_id, name, coalesce(name_uk, ''), country_code, region, time_zone, latitude, longitude, population,
        coalesce(keys, '{}')
      FROM cities
      LEFT JOIN (SELECT city_id, array_agg(search_key) AS keys FROM city_search_keys GROUP BY 1) AS k USING (city_id)
      ORDER BY city_id
      """
    ).map { row in
      try (
        row.next(),
        CityRow(
          name: row.next(), ukrainianName: row.next(), countryCode: row.next(), region: row.next(),
          timeZone: row.next(), latitude: row.next(), longitude: row.next(), population: row.next(),
          keys: Set(row.next([String].self)))
      )
    }
  }

  private func write(_ batch: ArraySlice<Change>, in transaction: Transaction) async throws {
    let cities = batch.map(\.city)
    transaction.enqueue(
      """
      INSERT INTO cities (city_id, name, name_uk, country_code, region, time_zone, latitude, longitude, population)
      SELECT id, name, nullif(name_uk, ''), country_code, region, time_zone, latitude, longitude, population
      FROM unnest(
        \(batch.map(\.id)), \(cities.map(\.name)), \(cities.map(\.ukrainianName)), \(cities.map(\.countryCode)),
        \(cities.map(\.region)), \(cities.map(\.timeZone)), \(cities.map(\.latitude)), \(cities.map(\.longitude)),
        \(cities.map(\.population))
      ) AS given (id, name, name_uk, country_code, region, time_zone, latitude, longitude, population)
      ON CONFLICT (city_id) DO UPDATE SET
        name = excluded.name, name_uk = excluded.name_uk, region = excluded.region, time_zone = excluded.time_zone,
        latitude = excluded.latitude, longitude = excluded.longitude, population = excluded.population
      """)
    let owners = batch.flatMap { repeatElement($0.id, count: $0.newKeys.count) }
    try await transaction.query(
      "INSERT INTO city_search_keys (search_key, city_id) SELECT * FROM unnest(\(batch.flatMap(\.newKeys)), \(owners))"
    )
  }
}
