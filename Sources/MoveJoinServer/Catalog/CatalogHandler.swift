import MoveJoinCore
import MoveJoinModels
import Postgres
import WireFormat

/// The cities, the sports and the server's settings.
struct CatalogHandler: Sendable {
  let database: Database
  let clock: Clock
  let info: ServerInfo

  func listCities(_ request: ListCitiesRequest, as caller: Caller) async throws -> Cities {
    let page = try Page(
      of: "cities", size: request.pageSize, token: request.pageToken, standard: 1000, most: 1000)
    var filter: SQL = "true"
    if let after = page.after { filter += " AND (population, city_id) < (\(after.position), \(after.id))" }
    let country = try request.countryCode.checked(as: "country_code", length: 0...2)
    if !country.isEmpty { filter += " AND country_code = \(country.uppercased())" }
    guard request.cityIDs.count <= 1000 else {
      throw Failure.invalid("city_ids", "may hold at most 1000 ids")
    }
    if !request.cityIDs.isEmpty { filter += " AND city_id = ANY(\(request.cityIDs))" }
    let query = try request.query.checked(as: "query", length: 0...200)
    if !query.isEmpty {
      let prefix = SearchText.cityPrefix(query)
      guard !prefix.isEmpty else { return Cities() }
      filter += " AND city_id = ANY(ARRAY(\(sql: Self.cityIDs(foundBy: prefix, in: caller.language))))"
    }
    var rows = try await database.query(
      """
      SELECT population, city_id, name, name_uk, country_code, time_zone, latitude, longitude, region
      FROM cities WHERE \(sql: filter)
      ORDER BY population DESC, city_id DESC LIMIT \(page.limit)
      """
    ).map { row in try (population: row.next(Int32.self), city: City(row: &row, in: caller.language)) }
    let token = page.finish(&rows) { (Int64($0.population), Int64($0.city.cityID)) }
    return Cities(cities: rows.map(\.city), nextPageToken: token)
  }

  func listActivityTypes(_: ListActivityTypesRequest, as caller: Caller) async throws -> ActivityTypes {
    let rows = try await database.read(
      "SELECT activity_type_id, code, name, name_uk FROM activity_types ORDER BY 1")
    return ActivityTypes(
      activityTypes: try rows.map { row in
        let id: Int32 = try row.next()
        let code: String = try row.next()
        let name = caller.language.name(ofSport: code, storedAs: try StoredName(row: &row))
        return ActivityType(activityTypeID: id, activityTypeName: name, code: code)
      })
  }

  func listClockChanges(_ request: ListClockChangesRequest, as _: Caller) async throws -> ClockChanges {
    let names = try await database.read("SELECT time_zone FROM cities WHERE city_id = \(request.cityID)")
    guard !names.isEmpty else { throw Failure.cityNotFound }
    let zone = Zone.orUTC(try names.value())
    let now = clock.now
    return ClockChanges(
      utcOffsetSeconds: zone.offsetSeconds(at: now),
      clockChanges: zone.clockChanges(after: now, through: now + .days(3 * 366)).map {
        ClockChange(changesAt: Timestamp($0), utcOffsetSeconds: zone.offsetSeconds(at: $0))
      })
  }

  func getServerInfo(_: GetServerInfoRequest, as _: Caller) async throws -> ServerInfo { info }

  /// A name that only the language's catalogue has leads to the city by way of its English name.
  private static func cityIDs(foundBy prefix: String, in language: Language) -> SQL {
    let translated = language.cities(foundBy: prefix)
    return """
      SELECT city_id FROM city_search_keys WHERE search_key BETWEEN \(prefix) AND \(prefix + "\u{10FFFF}")
      UNION ALL
      SELECT city_id FROM city_search_keys k
      WHERE search_key = ANY(\(translated.map(SearchText.cityPrefix)))
        AND (SELECT name FROM cities WHERE city_id = k.city_id) = ANY(\(translated))
      """
  }
}

extension City {
  fileprivate init(row: inout Row, in language: Language) throws {
    try self.init(
      cityID: row.next(named: "city_id"),
      cityName: language.name(ofCity: StoredName(row: &row)),
      countryCode: row.next(named: "country_code"),
      timeZone: row.next(named: "time_zone"),
      location: Location(latitude: row.next(named: "latitude"), longitude: row.next(named: "longitude")),
      region: row.next(named: "region"))
  }
}
