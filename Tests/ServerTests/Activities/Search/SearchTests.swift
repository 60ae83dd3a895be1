import Foundation
import MoveJoinClient
import MoveJoinCore
import MoveJoinModels
import Testing
import WireFormat

@testable import MoveJoinServer

extension Person {
  fileprivate func everyPage(of search: SearchActivitiesRequest) async throws -> [Int64] {
    var (search, ids): (SearchActivitiesRequest, [Int64]) = (search, [])
    repeat {
      let page = try await client.activities.searchActivities(search)
      (ids, search.pageToken) = (ids + page.activities.map(\.activityID), page.nextPageToken)
    } while !search.pageToken.isEmpty
    return ids
  }
}

private func kilometres(from one: Location, to other: Location) -> Double {
  let (from, to) = (one.latitude * .pi / 180, other.latitude * .pi / 180)
  let half =
    pow(sin((to - from) / 2), 2) + cos(from) * cos(to)
    * pow(sin((other.longitude - one.longitude) * .pi / 360), 2)
  return 2 * 6371 * asin(sqrt(half))
}

@Suite struct SearchTests {
  @Test func anyCombinationGivesWhatAPlainFilterWould() async throws {
    try await withMoveJoin { world in
      var random = SeededRandom(state: 7)
      let ann = try await world.person()
      let centres = [
        kyiv: Location(latitude: 50.4547, longitude: 30.5238),
        lviv: Location(latitude: 49.8383, longitude: 24.0232),
      ]
      let words = ["ball", "ball", "ball", "ball", "ball", "ball", "ballet", "park", "park", "rare"]
      var all: [Activity] = []
      for _ in 0..<200 {
        let city = [kyiv, kyiv, lviv].randomElement(using: &random)!
        let offset = Location(
          latitude: 49 + .random(in: 0...2, using: &random),
          longitude: 29 + .random(in: 0...3, using: &random))
        let typed = Activity(
          activityTypeID: .random(in: 1...4, using: &random), title: words.randomElement(using: &random)!,
          cityID: city,
          startsAt: later(.days(.random(in: 1...9, using: &random))),
          venue: words.randomElement(using: &random)!,
          location: Bool.random(using: &random) ? offset : nil,
          skillLevel: SkillLevel(rawValue: .random(in: 0...3, using: &random)))
        all.append(try await ann.create { $0 = typed })
      }
      all.sort { ($0.closing, $0.activityID) < ($1.closing, $1.activityID) }

      var found = 0
      for _ in 0..<60 {
        func sometimes() -> Bool { Int.random(in: 0..<3, using: &random) == 0 }
        var search = SearchActivitiesRequest(cityID: kyiv, pageSize: .random(in: 2...9, using: &random))
        if Bool.random(using: &random) {
          (search.near, search.radiusKm) = (
            Location(latitude: 50.2, longitude: 30.3), .random(in: 10...150, using: &random)
          )
          if !sometimes() { search.cityID = 0 }
        }
        if !sometimes() {
          search.query = ["rare", "ballet", "bal rare", "park ballet", "ark"].randomElement(using: &random)!
        }
        if sometimes() { search.activityTypeIDs = [1, 3] }
        if sometimes() { search.skillLevel = .intermediate }
        if sometimes() { (search.startsAfter, search.startsBefore) = (later(.days(3)), later(.days(7))) }
        let expected = all.filter { activity in
          let place = activity.location ?? centres[activity.cityID]!
          return [0, activity.cityID].contains(search.cityID)
            && search.near.map { kilometres(from: $0, to: place) <= search.radiusKm } != false
            && search.query.split(separator: " ").allSatisfy {
              activity.title.hasPrefix($0) || activity.venue.hasPrefix($0)
            }
            && (search.activityTypeIDs.isEmpty || search.activityTypeIDs.contains(activity.activityTypeID))
            && (search.skillLevel == .unspecified
              || [.unspecified, search.skillLevel].contains(activity.skillLevel))
            && (search.startsAfter == nil
              || (later(.days(3)).instant..<later(.days(7)).instant).contains(activity.closing))
        }
        #expect(try await world.nobody.everyPage(of: search) == expected.map(\.activityID), "\(search)")
        found += expected.count
      }
      #expect(found > 300)
    }
  }

  @Test func distanceCrossesTheDateLineAndThePoles() async throws {
    try await withMoveJoin { world in
      let ann = try await world.person()
      for (latitude, longitude) in [
        (-17, 179.9), (-17, -179.9), (-17, 180), (-17, -180), (-17, 178), (89.9, 0), (90, 77),
        (1e-300, .leastNonzeroMagnitude),
      ] {
        try await ann.create { $0.location = Location(latitude: latitude, longitude: longitude) }
      }
      let cases: [(Double, Double, [Int64])] = [
        (-17, 179.8, [1, 2, 3, 4]), (-17, -179.8, [1, 2, 3, 4]), (-17, 180, [1, 2, 3, 4]),
        (89.9, 180, [6, 7]), (-90, 0, []), (0, 1e-200, [8]),
      ]
      for (latitude, longitude, ids) in cases {
        #expect(
          try await ann.everyPage(
            of: .init(near: Location(latitude: latitude, longitude: longitude), radiusKm: 50)) == ids)
      }
    }
  }

  @Test func aCirclesCellsHoldAllOfIt() throws {
    var (random, inside) = (SeededRandom(state: 11), 0)
    for _ in 0..<500 {
      let centre = Location(
        latitude: .random(in: -90...90, using: &random), longitude: .random(in: -180...180, using: &random))
      let radius = Double.random(in: 1...200, using: &random)
      let cells = try Circle(around: centre, kilometres: radius).cells
      let reach = (north: radius / 111, east: min(180, radius / 100 / cos(centre.latitude * .pi / 180)))
      for _ in 0..<100 {
        let point = Location(
          latitude: centre.latitude + .random(in: -reach.north...reach.north, using: &random),
          longitude: remainder(centre.longitude + .random(in: -reach.east...reach.east, using: &random), 360))
        guard abs(point.latitude) <= 90, kilometres(from: centre, to: point) <= radius else { continue }
        inside += 1
        let number = Int32(point.latitude + 90) * 361 + Int32(point.longitude + 180)
        #expect(cells.count { $0.number == number && $0.longitudes.contains(point.longitude) } == 1)
      }
    }
    #expect(inside > 30_000)
  }

  @Test func aWordThatTheSoonestActivitiesLackIsStillFound() async throws {
    try await withMoveJoin { world in
      let ann = try await world.person()
      for day in 1...45 {
        try await ann.create { ($0.title, $0.startsAt) = (day > 40 ? "Polo" : "Run", later(.days(day))) }
      }
      let near = Location(latitude: 50.45, longitude: 30.52)
      #expect(try await ann.everyPage(of: .init(cityID: kyiv, query: "polo")) == [41, 42, 43, 44, 45])
      #expect(try await ann.everyPage(of: .init(query: "polo", near: near)) == [41, 42, 43, 44, 45])
    }
  }

  @Test func wordsIgnoreCaseAccentsAndApostrophes() async throws {
    try await withMoveJoin { world in
      let ann = try await world.person()
      let game = try await ann.create {
        ($0.title, $0.description, $0.venue) = ("М’яч увечері", "Five-a-side\nno studs", "Café Łódź")
      }
      for query in ["м'яч", "МЯЧ увеч", "cafe LODZ", "side five", "'studs':* & !"] {
        #expect(try await ann.everyPage(of: .init(cityID: kyiv, query: query)) == [1], "\(query)")
      }
      for query in ["%", "_", "яч", "cafe tennis"] {
        #expect(try await ann.everyPage(of: .init(cityID: kyiv, query: query)) == [])
      }
      try await ann.edit(game) { $0.venue = "Gym" }
      #expect(try await ann.everyPage(of: .init(cityID: kyiv, query: "cafe")) == [])
    }
  }

  @Test func noRowRepeatsOrGoesMissingWhenOthersArrive() async throws {
    try await withMoveJoin { world in
      let ann = try await world.person()
      for _ in 0..<105 { try await ann.create() }
      #expect(try await ann.search(.init(cityID: kyiv)).count == 20)
      let first = try await ann.activities.searchActivities(.init(cityID: kyiv, pageSize: .max))
      #expect(first.activities.map(\.activityID) == Array(1...100))
      try await ann.create { $0.startsAt = later(.days(1)) }
      try await ann.create()
      #expect(
        try await ann.everyPage(of: .init(cityID: kyiv, pageToken: first.nextPageToken)) == [
          101, 102, 103, 104, 105, 107,
        ])
    }
  }

  @Test func aBadSearchIsExplained() async throws {
    let cases: [(SearchActivitiesRequest, String)] = [
      (.init(), "city_id"), (.init(cityID: kyiv, radiusKm: 5), "radius_km"),
      (.init(near: Location(), radiusKm: 201), "radius_km"),
      (.init(near: Location(), radiusKm: .nan), "radius_km"),
      (.init(near: Location(latitude: .infinity)), "near"),
      (.init(cityID: kyiv, pageSize: -1), "page_size"),
      (.init(cityID: kyiv, pageToken: "cities.1.1"), "page_token"),
      (.init(cityID: kyiv, startsAfter: Timestamp(seconds: .min)), "starts_after"),
      (.init(cityID: kyiv, query: "a\0"), "query"),
    ]
    try await withMoveJoin { world throws in
      for (search, field) in cases {
        #expect(await outcome { try await world.nobody.search(search) } == "INVALID_FIELD \(field)")
      }
      #expect(await outcome { try await world.nobody.search(.init(cityID: 9999)) } == "CITY_NOT_FOUND")
      #expect(
        try await world.nobody.search(.init(cityID: kyiv, startsBefore: Timestamp(seconds: -62_135_596_800)))
          == [])
    }
  }
}
