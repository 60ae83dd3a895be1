/// What an import of cities does that the operator may not have meant.
struct CityRemarks {
  private enum Kind: String, CaseIterable {
    case rename = "renames"
    case region = "changes of region"
    case zone = "changes of time zone"
    case move = "moves"
    case population = "changes of population"
    case twin = "near twins"
  }

  private static let mostOfAKind = 20

  private var remarks: [Kind: [(population: Int32, text: String)]] = [:]

  /// Of each kind, those about the largest cities.
  var sentences: [String] {
    Kind.allCases.flatMap { kind in
      let all = remarks[kind, default: []].sorted { $0.population > $1.population }
      let listed = all.prefix(Self.mostOfAKind).map { "This file \($0.text)." }
      let rest = all.count - listed.count
      return rest > 0 ? listed + ["It has \(rest) more \(kind.rawValue), of smaller cities."] : listed
    }
  }

  mutating func noteChange(from old: CityRow, to new: CityRow) {
    func note(_ kind: Kind, _ text: String) {
      remarks[kind, default: []].append((max(old.population, new.population), text))
    }
    if new.name != old.name { note(.rename, "renames \(old.label) to \(new.name)") }
    if new.ukrainianName != old.ukrainianName, !old.ukrainianName.isEmpty {
      note(.rename, "renames \(old.label) in Ukrainian from \(old.ukrainianName) to \(new.ukrainianName)")
    }
    if new.region != old.region, !old.region.isEmpty {
      note(.region, "changes the region of \(old.label) to \(new.region)")
    }
    if new.timeZone != old.timeZone {
      note(.zone, "changes the time zone of \(old.label) from \(old.timeZone) to \(new.timeZone)")
    }
    let distance = old.kilometres(to: new)
    if distance > CityMatching.widestReach { note(.move, "moves \(old.label) by \(Int(distance)) km") }
    if old.population > 0, abs(Int(new.population) - Int(old.population)) * 2 >= old.population {
      note(.population, "changes the population of \(old.label) from \(old.population) to \(new.population)")
    }
  }

  /// Points out each new city that may be a second entry for a stored one, or for an earlier row.
  mutating func noteTwins(among added: [CityRow], and stored: [CityRow]) {
    // A band is a tenth of a degree of latitude, which is wider than a town's reach.
    func band(_ city: CityRow) -> Int { Int((city.latitude * 10).rounded(.down)) }
    let storedByBand = Dictionary(grouping: stored, by: band)
    var byName: [String: [CityRow]] = [:]
    for city in stored {
      for key in city.nameKeys { byName[city.countryCode + key, default: []].append(city) }
    }
    for city in added {
      let key = city.countryCode + city.name.nameKey
      // This is wider than what makes a match, so that a near miss is seen.
      let namesakes = byName[key, default: []].filter { city.kilometres(to: $0) <= 50 }
      let neighbours = (band(city) - 1...band(city) + 1).flatMap { band in
        storedByBand[band, default: []].filter {
          city.kilometres(to: $0) <= CityMatching.townReach && city.mayBeAsLarge(as: $0)
        }
      }
      if let twin = (namesakes + neighbours).min(by: { city.kilometres(to: $0) < city.kilometres(to: $1) }) {
        let distance = Int(city.kilometres(to: twin).rounded())
        let text = "adds \(city.label) \(distance) km from \(twin.label), which may be the same city"
        remarks[.twin, default: []].append((max(city.population, twin.population), text))
      }
      byName[key, default: []].append(city)
    }
  }
}
