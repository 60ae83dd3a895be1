/// Finds which of a file's cities are there already. A name alone does not say: many towns share one.
enum CityMatching {
  /// Leaves out rows that repeat an earlier one's name and place.
  static func distinct(_ rows: [CityRow]) -> [CityRow] {
    var seen: [[String]: [CityRow]] = [:]
    return rows.filter { row in
      let key = [row.countryCode, row.region.searchKey, row.name.searchKey]
      guard seen[key]?.contains(where: { $0.kilometres(to: row) < 1 }) != true else { return false }
      seen[key, default: []].append(row)
      return true
    }
  }

  /// For each row, the index of the stored city that it is. The nearest pairs go first, and no city is taken twice.
  static func match(_ rows: [CityRow], to stored: [CityRow]) -> [Int?] {
    var named: [String: [Int]] = [:]
    for (index, city) in stored.enumerated() {
      for key in city.keys { named[city.countryCode + key, default: []].append(index) }
    }
    var pairs: [(kilometres: Double, isOtherName: Int, row: Int, city: Int)] = []
    for (index, row) in rows.enumerated() {
      let key = row.name.searchKey
      for candidate in Set(row.keys.flatMap { named[row.countryCode + $0] ?? [] }) {
        let city = stored[candidate]
        let (sharesName, distance) = (city.name.searchKey == key, row.kilometres(to: city))
        if distance <= reach(from: row, to: city, sharesName: sharesName) {
          pairs.append((distance, sharesName ? 0 : 1, index, candidate))
        }
      }
    }
    var (matches, taken) = ([Int?](repeating: nil, count: rows.count), Set<Int>())
    for pair in pairs.sorted(by: <) where matches[pair.row] == nil && taken.insert(pair.city).inserted {
      matches[pair.row] = pair.city
    }
    return matches
  }

  /// How far apart two entries for one city can be. Sources differ on where its centre is.
  private static func reach(from row: CityRow, to city: CityRow, sharesName: Bool) -> Double {
    // A district may go by its city's name, and a city by its district's.
    guard sharesName else { return 3 }
    if row.region.isEmpty || city.region.isEmpty { return 30 }
    // In one region it is a correction, however large. In two, twin towns or two spellings of the region.
    return row.region.searchKey == city.region.searchKey ? .infinity : 3
  }
}
