/// Finds which of a file's cities are there already. A name alone does not say: many towns share one.
enum CityMatching {
  enum Match {
    case new
    case stored(StoredCity)
    /// Another row is the same shipped city, as with Kyiv and Kiev in one file.
    case repeated
  }

  /// Sources differ by up to this many kilometres on where the centre of a town, a large city or any city is.
  static let townReach = 3.0
  private static let largeCityReach = 15.0
  static let widestReach = 30.0

  /// A row, and a stored city that it may be.
  private struct Pair {
    let row: Int
    let city: Int
    let sharesName: Bool
    let kilometres: Double

    /// The same name nearby goes first, then another of its names nearby, then the same name far away.
    var order: (Int, Double, Int, Int) {
      let rank = kilometres > widestReach ? 2 : sharesName ? 0 : 1
      return (rank, kilometres, row, city)
    }
  }

  /// Leaves out rows that repeat an earlier one's name and place.
  static func distinct(_ rows: [CityRow]) -> [CityRow] {
    var seen: [[String]: [CityRow]] = [:]
    return rows.filter { row in
      let key = [row.countryCode, row.region.nameKey, row.name.nameKey]
      if seen[key, default: []].contains(where: { $0.kilometres(to: row) < 1 }) { return false }
      seen[key, default: []].append(row)
      return true
    }
  }

  /// One match for each row. The likeliest pairs go first, and no city is taken twice.
  static func match(_ rows: [CityRow], to stored: [StoredCity]) -> [Match] {
    var matches = [Match](repeating: .new, count: rows.count)
    var taken = Set<Int>()
    for pair in pairs(of: rows, and: stored).sorted(by: { $0.order < $1.order }) {
      if case .stored = matches[pair.row] { continue }
      let candidate = stored[pair.city]
      if taken.insert(pair.city).inserted {
        matches[pair.row] = .stored(candidate)
      } else if candidate.isShipped, isSecondEntry(rows[pair.row], for: candidate.city) {
        matches[pair.row] = .repeated
      }
    }
    return matches
  }

  private static func pairs(of rows: [CityRow], and stored: [StoredCity]) -> [Pair] {
    var named: [String: [Int]] = [:]
    for (index, entry) in stored.enumerated() {
      for key in entry.city.nameKeys { named[entry.city.countryCode + key, default: []].append(index) }
    }
    var pairs: [Pair] = []
    for (rowIndex, row) in rows.enumerated() {
      let key = row.name.nameKey
      for cityIndex in Set(row.nameKeys.flatMap { named[row.countryCode + $0] ?? [] }) {
        let candidate = stored[cityIndex]
        let sharesName = candidate.city.name.nameKey == key
        let distance = row.kilometres(to: candidate.city)
        guard distance <= reach(from: row, to: candidate, sharesName: sharesName) else { continue }
        pairs.append(Pair(row: rowIndex, city: cityIndex, sharesName: sharesName, kilometres: distance))
      }
    }
    return pairs
  }

  /// How far apart two entries for one city can be.
  private static func reach(from row: CityRow, to stored: StoredCity, sharesName: Bool) -> Double {
    let city = stored.city
    guard sharesName else {
      // A district may go by its city's name, and a city by its district's, so their sizes must agree too.
      let isLarge = stored.isShipped || min(city.population, row.population) >= 100_000
      return isLarge && row.mayBeAsLarge(as: city) ? largeCityReach : townReach
    }
    if row.region.isEmpty || city.region.isEmpty { return widestReach }
    // In one region it is a correction, however large.
    if row.region.nameKey == city.region.nameKey { return .infinity }
    // These are twin towns, or two spellings of one region. No shipped city has a twin.
    return stored.isShipped ? widestReach : townReach
  }

  private static func isSecondEntry(_ row: CityRow, for city: CityRow) -> Bool {
    city.keys.contains(row.name.nameKey) && row.mayBeAsLarge(as: city)
      && row.kilometres(to: city) <= largeCityReach
  }
}
