import MoveJoinCore
import MoveJoinModels
import Postgres

struct Catalog: CatalogServiceHandler {
  let database: Database
  let info: ServerInfo

  func listCities(_ request: ListCitiesRequest, context caller: Caller) async throws -> Cities {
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
      let start = SearchText.cityPrefix(query)
      guard !start.isEmpty else { return Cities() }
      filter += """
         AND city_id = ANY(ARRAY(
          SELECT city_id FROM city_search_keys WHERE search_key BETWEEN \(start) AND \(start + "\u{10FFFF}")))
        """
    }
    var rows = try await database.query(
      """
      SELECT population, city_id, \(sql: caller.language.nameColumn), country_code, time_zone, latitude, longitude, region
      FROM cities WHERE \(sql: filter)
      ORDER BY population DESC, city_id DESC LIMIT \(page.limit)
      """
    ).map { row in
      try (
        population: row.next(Int32.self),
        city: City(
          cityID: row.next(), cityName: row.next(), countryCode: row.next(), timeZone: row.next(),
          location: Location(latitude: row.next(), longitude: row.next()), region: row.next())
      )
    }
    let token = page.finish(&rows) { (Int64($0.population), Int64($0.city.cityID)) }
    return Cities(cities: rows.map(\.city), nextPageToken: token)
  }

  func listActivityTypes(_: ListActivityTypesRequest, context caller: Caller) async throws -> ActivityTypes {
    let rows = try await database.read(
      "SELECT activity_type_id, \(sql: caller.language.nameColumn), code FROM activity_types ORDER BY 1")
    return ActivityTypes(
      activityTypes: try rows.map {
        try ActivityType(activityTypeID: $0.next(), activityTypeName: $0.next(), code: $0.next())
      })
  }

  func getServerInfo(_: GetServerInfoRequest, context _: Caller) async throws -> ServerInfo { info }
}

extension Failure {
  static let cityNotFound = Failure(
    .notFound, "CITY_NOT_FOUND", "There is no such city. ListCities gives them all.")
  static let unknownCity = invalid("city_id", "must be one of the cities that ListCities gives")
  static let unknownSport = invalid(
    "activity_type_id", "must be one of the sports that ListActivityTypes gives")
}

extension Transaction {
  func requireCity(_ id: Int32) {
    require("SELECT FROM cities WHERE city_id = \(id)", else: Failure.unknownCity)
  }
}
