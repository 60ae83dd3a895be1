import Foundation
import MoveJoinCore

/// A city, from a file or from the database. What is empty or zero was not given.
struct CityRow: Equatable {
  var name: String
  var ukrainianName: String
  var countryCode: String
  var region: String
  var timeZone: String
  var latitude: Double
  var longitude: Double
  var population: Int32
  /// Everything that finds it in a search.
  var keys: Set<String>
  /// Its zone comes from `--time-zone`, which speaks for the whole file.
  var hasStandInZone = false
  /// It comes from a GeoNames dump, whose spellings are not the operator's choice.
  var isFromDump = false

  /// The keys of its whole names.
  var nameKeys: [String] { keys.filter(SearchText.isNameKey) }

  /// How a remark names it.
  var label: String { "\(name) (\(region.isEmpty ? countryCode : region))" }

  /// Near enough over the short distances that tell cities apart.
  func kilometres(to other: CityRow) -> Double {
    let east = remainder(longitude - other.longitude, 360) * cos(latitude * .pi / 180)
    return hypot(east, latitude - other.latitude) * 111.195
  }

  /// Whether the populations allow that the two are one city, rather than a city and its district.
  func mayBeAsLarge(as other: CityRow) -> Bool {
    let smaller = Int(min(population, other.population))
    return smaller == 0 || smaller * 3 >= Int(max(population, other.population))
  }
}
