import MoveJoinCore
import Postgres

extension StoredName {
  /// Reads two columns: the English name, and the Ukrainian one.
  init(row: inout Row) throws { try self.init(english: row.next(), ukrainian: row.nextOrNil()) }
}

extension Transaction {
  func requireCity(_ id: Int32) {
    require("SELECT FROM cities WHERE city_id = \(id)", else: Failure.unknownCity)
  }

  func requireSport(_ id: Int32) {
    require("SELECT FROM activity_types WHERE activity_type_id = \(id)", else: Failure.unknownSport)
  }
}

extension Failure {
  static let cityNotFound = Failure(
    .notFound, "CITY_NOT_FOUND", "There is no such city. ListCities gives them all.")
  fileprivate static let unknownCity = invalid("city_id", "must be one of the cities that ListCities gives")
  fileprivate static let unknownSport = invalid(
    "activity_type_id", "must be one of the sports that ListActivityTypes gives")
}
