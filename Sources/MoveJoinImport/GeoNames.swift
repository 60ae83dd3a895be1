/// A dump from GeoNames, such as cities15000.txt or UA.txt: 19 cells between tabs, with no header and no quotes.
struct GeoNames {
  private static let width = 19
  private static let places: [CityColumn: Int] = [
    .name: 1, .latitude: 4, .longitude: 5, .countryCode: 8, .population: 14, .timeZone: 17,
  ]
  /// Historical, abandoned and destroyed places.
  private static let gone: Set = ["PPLH", "PPLCH", "PPLQ", "PPLW"]

  private let records: LazyFilterSequence<LazyDropWhileSequence<Records>>

  /// Nil for any other kind of file. A dump that has been through a spreadsheet still counts.
  init?(_ text: [UInt8]) {
    let asPublished = Records(in: text, separator: "\t", knowsQuotes: false)
    for reading in [asPublished] + "\t;,".unicodeScalars.map({ Records(in: text, separator: $0) }) {
      let rows = reading.lazy.drop { $0.line <= 10 && $0.cells.count { !$0.isEmpty } <= 2 }.filter {
        !$0.isBlank
      }
      guard let cells = rows.first(where: { _ in true })?.cells, cells.count >= Self.width,
        cells[0].first?.isNumber == true, cells[6].count == 1
      else { continue }
      records = rows
      return
    }
    return nil
  }

  /// A country's dump also has its rivers, hills and hotels, which are passed over.
  func cities(zones: Zones) throws(ImportError) -> [CityRow] {
    try records.readAll { record in
      let cells = record.cells
      guard cells.count >= Self.width, cells[Self.width...].allSatisfy(\.isEmpty) else {
        throw ImportError("it has \(cells.count) cells, and a GeoNames row has \(Self.width).")
      }
      let (asciiName, otherNames, kind, subkind, division) = (
        cells[2], cells[3], cells[6], cells[7], cells[10]
      )
      guard kind == "P", !Self.gone.contains(subkind) else { return nil }
      var city = try CityRow({ Self.places[$0].map { cells[$0] } ?? "" }, zones: zones)
      // Some countries' regions have codes that people know, such as TX. The others' are numbers.
      if division.count <= 3, division.allSatisfy(\.isLetter) { city.region = division }
      let others = otherNames.utf8.split(separator: UInt8(ascii: ",")).map(Substring.init)
      for name in [asciiName[...]] + others.filter({ Self.isWorthFinding($0, in: city) }) {
        city.keys.insert(String(name).searchKey)
      }
      city.keys.remove("")
      return city
    }
  }

  /// A dump does not say which language a name is in. Cyrillic ones serve Ukrainian readers, and a large
  /// city is looked for under its foreign names too, but not under its airports' codes.
  private static func isWorthFinding(_ name: Substring, in city: CityRow) -> Bool {
    guard let first = name.unicodeScalars.first else { return false }
    return (0x400...0x4FF).contains(first.value)
      || city.population >= 250_000 && name.contains { !$0.isUppercase }
  }
}
