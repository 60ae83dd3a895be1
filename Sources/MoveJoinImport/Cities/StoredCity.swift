import MoveJoinCore

/// A city that the database has, and what a row may change of it.
struct StoredCity {
  /// The cities that come with MoveJoin have the ids up to this.
  private static let lastShippedID = 127

  let id: Int32
  let city: CityRow

  var isShipped: Bool { id <= Self.lastShippedID }

  /// What a file leaves out stays as it is, and so does a name that the file has only as an alternative.
  func updated(from row: CityRow) -> CityRow {
    var new = city
    if row.name.nameKey == city.name.nameKey, !row.isFromDump, takes(row.name, for: city.name) {
      new.name = row.name
    }
    if !row.ukrainianName.isEmpty {
      let isRespelling = row.ukrainianName.nameKey == city.ukrainianName.nameKey
      if !isRespelling || takes(row.ukrainianName, for: city.ukrainianName) {
        new.ukrainianName = row.ukrainianName
      }
    }
    // A dump has only a region's code, which does not replace its name.
    if !row.region.isEmpty, city.region.isEmpty || !row.isFromDump { new.region = row.region }
    if !(isShipped && row.hasStandInZone) { new.timeZone = row.timeZone }
    if row.population > 0 { new.population = row.population }
    new.latitude = row.latitude
    new.longitude = row.longitude
    new.keys.formUnion(row.keys)
    return new
  }

  /// Whether another spelling of the same name is a correction. Many sources lose accents or write in capitals,
  /// and old ones put an apostrophe in Lviv.
  private func takes(_ spelling: String, for stored: String) -> Bool {
    guard spelling.accentCount >= stored.accentCount, spelling.hasBothCases || !stored.hasBothCases else {
      return false
    }
    guard isShipped else { return true }
    // A shipped name only takes the changes that would undo such damage.
    let extraApostrophes = spelling.apostropheCount - stored.apostropheCount
    return extraApostrophes < 0 || extraApostrophes == 0 && spelling.accentCount > stored.accentCount
  }
}

extension String {
  /// The letters that folding changes by more than their case.
  fileprivate var accentCount: Int {
    lowercased().count { letter in
      let plain = String(letter).nameKey
      return !plain.isEmpty && plain != String(letter)
    }
  }

  fileprivate var apostropheCount: Int { unicodeScalars.count(where: \.isApostrophe) }

  fileprivate var hasBothCases: Bool { contains(where: \.isUppercase) && contains(where: \.isLowercase) }
}
