import Postgres

/// A city to insert or to overwrite.
struct CityWrite {
  let id: Int32
  let city: CityRow
  let newKeys: Set<String>
}

extension Transaction {
  func storedCities() async throws -> [StoredCity] {
    try await query(
      """
      SELECT city_id, name, coalesce(name_uk, ''), country_code, region, time_zone, latitude, longitude, population,
        coalesce(keys, '{}')
      FROM cities
      LEFT JOIN (SELECT city_id, array_agg(search_key) AS keys FROM city_search_keys GROUP BY 1) AS k USING (city_id)
      ORDER BY city_id
      """
    ).map { row in
      try StoredCity(
        id: row.next(),
        city: CityRow(
          name: row.next(),
          ukrainianName: row.next(),
          countryCode: row.next(),
          region: row.next(),
          timeZone: row.next(),
          latitude: row.next(),
          longitude: row.next(),
          population: row.next(),
          keys: Set(row.next([String].self))))
    }
  }

  /// The ids follow the highest in use too, in case a city was inserted with one of its own.
  func reserveCityIDs(count: Int) async throws -> [Int32] {
    let last: Int = try await query(
      """
      SELECT setval(ids, greatest(nextval(ids) - 1, (SELECT max(city_id) FROM cities)) + \(count))
      FROM pg_get_serial_sequence('cities', 'city_id') AS ids
      """
    ).value()
    return (last - count..<last).map { Int32(clamping: $0 + 1) }
  }

  func write(_ batch: ArraySlice<CityWrite>) async throws {
    let cities = batch.map(\.city)
    enqueue(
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
    let keys = batch.flatMap(\.newKeys)
    let owners = batch.flatMap { repeatElement($0.id, count: $0.newKeys.count) }
    // A server that is bringing keys up to date may have added some of the derived ones meanwhile.
    try await query(
      """
      INSERT INTO city_search_keys (search_key, city_id, is_expanded)
      SELECT *, true FROM unnest(\(keys), \(owners)) ON CONFLICT DO NOTHING
      """)
  }
}
