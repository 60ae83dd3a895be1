import Foundation
import MoveJoinCore

enum CityColumn: String, Column {
  case name, latitude, longitude, region, population
  case countryCode = "country_code"
  case timeZone = "time_zone"
  case ukrainianName = "name_uk"

  static let required: [Self] = [.name, .countryCode, .timeZone, .latitude, .longitude]

  var aliases: [String] {
    switch self {
    case .name: ["cityname", "city"]
    case .countryCode: ["iso2", "country"]
    case .timeZone: ["tz"]
    case .latitude: ["lat"]
    case .longitude: ["lon", "lng", "long"]
    case .region, .population, .ukrainianName: []
    }
  }
}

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
}

extension CityRow {
  private static let countries = Set(Locale.Region.isoRegions.map(\.identifier).filter { $0.count == 2 })

  init(_ cell: (CityColumn) -> String, zones: Zones) throws(Failure) {
    name = try cell(.name).checkedName(as: "name")
    ukrainianName = try cell(.ukrainianName).checkedText(as: "name_uk")
    countryCode = cell(.countryCode).uppercased()
    guard Self.countries.contains(countryCode) else {
      throw .invalid(
        "country_code",
        "must be a country's two letters, such as UA or GB, not \(ImportError.quote(countryCode))")
    }
    region = try cell(.region).checkedText(as: "region")
    timeZone = try zones.name(for: cell(.timeZone))
    latitude = try cell(.latitude).degrees(as: "latitude", within: 90)
    longitude = try cell(.longitude).degrees(as: "longitude", within: 180)
    population = cell(.population).isEmpty ? 0 : try cell(.population).wholeNumber(as: "population")
    keys = Set([name, ukrainianName].flatMap(SearchText.cityKeys))
  }

  /// Near enough over the short distances that tell cities apart.
  func kilometres(to other: CityRow) -> Double {
    let east = remainder(longitude - other.longitude, 360) * cos(latitude * .pi / 180)
    return hypot(east, latitude - other.latitude) * 111.195
  }

  /// What a file leaves out stays as it is, and so does a name that the file has only as an alternative.
  func updated(from row: CityRow) -> CityRow {
    var city = row
    if row.name.searchKey != name.searchKey { city.name = name }
    if row.ukrainianName.isEmpty { city.ukrainianName = ukrainianName }
    if row.region.isEmpty { city.region = region }
    if row.population == 0 { city.population = population }
    city.keys.formUnion(keys)
    return city
  }
}

extension String {
  /// Short enough for an index, however far folding expands it.
  var searchKey: String { String(searchWords.joined(separator: " ").unicodeScalars.prefix(300)) }

  /// A spreadsheet writes a question mark for each letter that its encoding lacks.
  func checkedText(as field: String, length: ClosedRange<Int> = 0...200) throws(Failure) -> String {
    guard !utf8.contains(UInt8(ascii: "?")) else {
      throw .invalid(field, "has lost letters: \(ImportError.quote(self)). Save the file as CSV UTF-8")
    }
    return try checked(as: field, length: length)
  }

  func checkedName(as field: String) throws(Failure) -> String {
    let name = try checkedText(as: field, length: 1...200)
    guard !name.searchKey.isEmpty else {
      throw .invalid(field, "must have a letter or a digit, unlike \(ImportError.quote(name))")
    }
    return name
  }
}
