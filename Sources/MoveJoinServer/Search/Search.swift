import MoveJoinModels
import Postgres

/// One page of upcoming activities, soonest first.
///
/// A search looks in areas, a city or the grid cells of a circle, each of which an index holds in time order.
struct Search {
  private static let order: SQL = "ORDER BY a.closes_at, a.activity_id"

  private let request: SearchActivitiesRequest
  private let viewer: Viewer
  private let page: Page
  private let circle: Circle?
  /// Nil without a query.
  private let words: [String]?
  /// Everything but the areas and the words.
  private var filter: SQL

  init(_ request: SearchActivitiesRequest, by viewer: Viewer, at now: Instant) throws {
    guard request.cityID != 0 || request.near != nil || request.seriesID != 0 else {
      throw Failure.invalid("city_id", "is needed, unless near or series_id is given")
    }
    guard request.near != nil || request.radiusKm == 0 else {
      throw Failure.invalid("radius_km", "needs near")
    }
    guard request.activityTypeIDs.count <= 1000 else {
      throw Failure.invalid("activity_type_ids", "may hold at most 1000 ids")
    }
    try request.skillLevel.check()
    self.request = request
    self.viewer = viewer
    page = try Page(of: "search", size: request.pageSize, token: request.pageToken)
    circle = try request.near.map { try Circle(around: $0, kilometres: request.radiusKm) }
    let query = request.query.isEmpty ? "" : try request.query.checked(as: "query", length: 0...200)
    words = query.isEmpty ? nil : query.searchWords

    var after = (time: now, id: Int64.max)
    if let earliest = try request.startsAfter?.checked(as: "starts_after"), earliest > now {
      after = (earliest, 0)
    }
    if let last = page.after, (Instant(microseconds: last.position), last.id) > after {
      after = (Instant(microseconds: last.position), last.id)
    }
    filter = "(a.closes_at, a.activity_id) > (\(after.time), \(after.id))"
    try narrow()
  }

  /// PostgreSQL tests a range inside an index, and all else only after fetching the row. So each list has a range.
  private mutating func narrow() throws {
    var onRow: SQL = "a.status <> \(ActivityStatus.cancelled.rawValue) AND \(sql: viewer.canFind)"
    if let latest = try request.startsBefore?.checked(as: "starts_before") {
      filter += " AND a.closes_at < \(latest)"
    }
    if !request.includeFull { onRow += " AND a.participants_count < a.capacity" }
    if let circle { onRow += " AND \(sql: circle.holdsActivity)" }
    if request.cityID != 0 {
      let inCity: SQL = " AND a.city_id = \(request.cityID)"
      if circle == nil { filter += inCity } else { onRow += inCity }
    }
    let sports = request.activityTypeIDs
    if !sports.isEmpty {
      filter += " AND a.activity_type_id BETWEEN \(sports.min()) AND \(sports.max())"
      onRow += " AND a.activity_type_id = ANY(\(sports))"
    }
    if request.skillLevel != .unspecified {
      filter += " AND a.skill_level <= \(request.skillLevel.rawValue)"
      onRow += " AND a.skill_level IN (0, \(request.skillLevel.rawValue))"
    }
    // CASE hides these from the planner, which would expect almost no row to pass, and so sort the whole area.
    filter += " AND CASE WHEN \(sql: onRow) THEN true END"
  }

  func run(in database: Database) async throws -> Activities {
    guard words?.isEmpty != true else { return Activities() }
    let isShort = words == nil && circle == nil && request.seriesID == 0 && request.activityTypeIDs.isEmpty
    let rows = isShort ? try await database.read(statement) : try await database.query(statement)
    if rows.isEmpty, request.cityID != 0,
      try await database.read("SELECT FROM cities WHERE city_id = \(request.cityID)").isEmpty
    {
      throw Failure.cityNotFound
    }
    return Activities(page: page, try viewer.shown(in: rows))
  }

  var statement: SQL {
    "\(sql: viewer.select(from: "(\(sql: matches)) a \(sql: Viewer.joins)")) \(sql: Self.order)"
  }

  /// The page's rows of `activities`.
  private var matches: SQL {
    if request.seriesID != 0 {
      return """
        SELECT * FROM (SELECT * FROM activities WHERE series_id = \(request.seriesID) OFFSET 0) a
        WHERE \(sql: filter) AND \(sql: hasWords) \(sql: Self.order) LIMIT \(page.limit)
        """
    }
    guard let circle else {
      guard let words else { return soonest("*", where: filter, limit: page.limit) }
      return whole(withWords(words, area: "\(request.cityID)", of: "a.city_id", where: filter))
    }
    let cells = circle.cells
    let cell: SQL = "grid_cell(a.latitude, a.longitude)"
    let inCell: SQL = """
      \(sql: filter) AND \(sql: cell) = cell.number AND a.longitude BETWEEN cell.west AND cell.east
      AND a.latitude BETWEEN \(circle.latitudes.lowerBound) AND \(circle.latitudes.upperBound)
      """
    let found =
      words.map { withWords($0, area: "cell.number", of: cell, where: inCell) }
      ?? soonest("activity_id, closes_at", where: inCell, limit: page.limit)
    return whole(
      """
      SELECT a.* FROM unnest(\(cells.map(\.number)), \(cells.map(\.longitudes.lowerBound)), \(cells.map(\.longitudes.upperBound)))
        AS cell (number, west, east), LATERAL (\(sql: found)) a
      """)
  }

  private func soonest(_ columns: SQL, where condition: SQL, limit: Int) -> SQL {
    "SELECT \(sql: columns) FROM activities a WHERE \(sql: condition) \(sql: Self.order) LIMIT \(limit)"
  }

  /// Turns ids and times into the page's rows.
  private func whole(_ found: SQL) -> SQL {
    """
    SELECT * FROM activities
    WHERE activity_id = ANY(ARRAY(SELECT activity_id FROM (\(sql: found)) a \(sql: Self.order) LIMIT \(page.limit)))
    """
  }

  private var hasWords: SQL { "words LIKE ALL(\((words ?? []).map { "% \($0)%" }))" }

  /// Common words fill a page from the area's next few activities. Words that do not are rare, so the word
  /// index has few matches to sort.
  private func withWords(_ words: [String], area: SQL, of column: SQL, where condition: SQL) -> SQL {
    let sample = page.limit * 10
    let query = words.map { "'@.\($0)':*" }.joined(separator: " & ")
    return """
      WITH sample AS (\(sql: soonest("activity_id, closes_at, words", where: condition, limit: sample))),
        common AS (SELECT activity_id, closes_at FROM sample WHERE \(sql: hasWords) LIMIT \(page.limit))
      SELECT * FROM common
      UNION (
        SELECT activity_id, closes_at FROM (
          SELECT * FROM activities a
          WHERE scoped_words(\(sql: column), words) @@ replace(\(query), '@', \(sql: area)::text)::tsquery OFFSET 0) a
        WHERE CASE WHEN (SELECT count(*) FROM common) < \(page.limit) THEN (SELECT count(*) FROM sample) = \(sample) END
          AND \(sql: condition)
        \(sql: Self.order) LIMIT \(page.limit))
      """
  }
}
