import Foundation
import MoveJoinCore

/// A dump from GeoNames, such as cities15000.txt or UA.txt: 19 cells between tabs, with no header and no quotes.
struct GeoNames {
  private static let width = 19
  private static let places: [CityColumn: Int] = [
    .name: 1, .latitude: 4, .longitude: 5, .countryCode: 8, .population: 14, .timeZone: 17,
  ]
  /// Where the cells are that a CSV file has no column for.
  private enum Cell {
    static let id = 0
    static let asciiName = 2
    static let otherNames = 3
    static let featureClass = 6
    static let featureCode = 7
    static let division = 10
  }
  /// Historical, abandoned and destroyed places.
  private static let gone: Set = ["PPLH", "PPLCH", "PPLQ", "PPLW"]

  private let records: LazyFilterSequence<LazyDropWhileSequence<Records>>

  /// Nil for any other kind of file. A dump that has been through a spreadsheet still counts.
  init?(_ text: [UInt8]) {
    let asPublished = Records(in: text, separator: "\t", knowsQuotes: false)
    for reading in [asPublished] + "\t;,".unicodeScalars.map({ Records(in: text, separator: $0) }) {
      let afterTitles = reading.lazy.drop { $0.line <= 10 && $0.cells.count { !$0.isEmpty } <= 2 }
      let rows = afterTitles.filter { !$0.isBlank }
      guard let cells = rows.first(where: { _ in true })?.cells, cells.count >= Self.width,
        cells[Cell.id].first?.isNumber == true, cells[Cell.featureClass].count == 1
      else { continue }
      records = rows
      return
    }
    return nil
  }

  /// A country's dump also has its rivers, hills and hotels, which are passed over.
  func cities(with reader: CityReader) throws(ImportError) -> [CityRow] {
    try records.readAll { record in
      let cells = record.cells
      guard cells.count >= Self.width, cells[Self.width...].allSatisfy(\.isEmpty) else {
        throw ImportError("it has \(cells.count) cells, and a GeoNames row has \(Self.width).")
      }
      guard cells[Cell.featureClass] == "P", !Self.gone.contains(cells[Cell.featureCode]) else { return nil }
      var city = try reader.city { column in Self.places[column].map { cells[$0] } ?? "" }
      city.isFromDump = true
      // Some countries' regions have codes that people know, such as TX. The others' are numbers.
      let division = cells[Cell.division]
      if division.count <= 3, division.allSatisfy(\.isLetter) { city.region = division }
      let others = cells[Cell.otherNames].utf8.split(separator: UInt8(ascii: ",")).map {
        String(Substring($0))
      }
      let names = [cells[Cell.asciiName]] + others.filter { Self.isWorthFinding($0, in: city) }
      city.keys.formUnion(names.flatMap(SearchText.otherNameKeys))
      return city
    }
  }

  /// A dump does not say which language a name is in, and each name makes a search by one letter slower.
  private static func isWorthFinding(_ name: String, in city: CityRow) -> Bool {
    guard let first = name.unicodeScalars.first else { return false }
    // Cyrillic names serve Ukrainian readers.
    if first.isCyrillic { return true }
    // A name in capitals is an airport's code.
    if name.allSatisfy(\.isUppercase) { return false }
    // A large city is looked for in every language.
    if city.population >= 250_000 { return true }
    // A smaller one has several Latin spellings where its own name is in Cyrillic.
    // Those in lower case were made by a machine, and no one types them.
    return cyrillicCountries.contains(city.countryCode) && name.isASCII && first.properties.isUppercase
  }

  private static let cyrillicCountries = Set(
    Locale.Region.isoRegions.map(\.identifier).filter { country in
      // This names the country's most likely language and script, such as "uk-Cyrl-UA".
      Locale.Language(identifier: "und-\(country)").maximalIdentifier.contains("-Cyrl")
    })
}
