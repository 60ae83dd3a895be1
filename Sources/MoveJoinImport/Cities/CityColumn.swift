enum CityColumn: String, Column {
  case name, latitude, longitude, region, population
  case countryCode = "country_code"
  case timeZone = "time_zone"
  case ukrainianName = "name_uk"
  case otherNames = "other_names"

  var aliases: [String] {
    switch self {
    case .name: ["cityname", "city"]
    case .countryCode: ["iso2", "country"]
    case .timeZone: ["tz"]
    case .latitude: ["lat"]
    case .longitude: ["lon", "lng", "long"]
    case .region: ["regionname", "statename", "adminname", "provincename", "province", "oblast"]
    case .otherNames: ["alternatenames", "asciiname", "cityascii"]
    case .population, .ukrainianName: []
    }
  }

  var advice: String? {
    switch self {
    case .countryCode: "If all its cities are in one country, name that with --country"
    case .timeZone: "If all its cities are in one zone, name that with --time-zone"
    default: nil
    }
  }
}
