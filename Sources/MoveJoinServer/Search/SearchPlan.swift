import MoveJoinModels
import Postgres

/// The SQL that finds a search's rows, shaped so that it has one plan.
extension Search {
  static let order: SQL = "ORDER BY a.closes_at, a.activity_id"

  /// The page's rows of `activities`.
  var matches: SQL {
    if request.seriesID != 0 {
      return """
        SELECT * FROM (SELECT * FROM activities WHERE series_id = \(request.seriesID) OFFSET 0) a
        WHERE \(sql: withRowTests(onIndex)) AND \(sql: inCircle) AND \(sql: hasWords) \(sql: firstPage)
        """
    }
    guard let circle else {
      guard let words else {
        return "SELECT * FROM activities a WHERE \(sql: withRowTests(onIndex)) \(sql: firstPage)"
      }
      return whole(withWords(words, area: "\(request.cityID)", of: "a.city_id", where: onIndex))
    }
    // A page from the centre's cell says how far ahead the others need to look. Without that, a city just outside
    // the circle would have all its activities tested.
    let horizon: SQL =
      "coalesce((SELECT max(closes_at) FROM home HAVING count(*) >= \(page.limit)), 'infinity')"
    let (cells, centre) = (circle.cells, circle.centreCell)
    return whole(
      """
      WITH home AS (\(sql: inEach(of: cells.filter { $0.number == centre }, in: circle, where: onIndex)))
      SELECT * FROM home UNION ALL
      \(sql: inEach(of: cells.filter { $0.number != centre }, in: circle, where: "\(sql: onIndex) AND a.closes_at <= \(sql: horizon)"))
      """)
  }

  /// Ids and times, among which are each cell's first page.
  private func inEach(of cells: [Circle.Cell], in circle: Circle, where condition: SQL) -> SQL {
    let cell: SQL = "grid_cell(a.latitude, a.longitude)"
    let inBox: SQL = """
      \(sql: cell) = cell.number AND a.longitude BETWEEN cell.west AND cell.east
      AND a.latitude BETWEEN \(circle.latitudes.lowerBound) AND \(circle.latitudes.upperBound) AND \(sql: condition)
      """
    let found =
      words.map { withWords($0, area: "cell.number", of: cell, where: inBox) }
      ?? byIndexFirst(where: "\(sql: inBox) AND \(sql: unforeseen(inCircle))")
    return """
      SELECT a.* FROM unnest(\(cells.map(\.number)), \(cells.map(\.longitudes.lowerBound)), \(cells.map(\.longitudes.upperBound)))
        AS cell (number, west, east), LATERAL (\(sql: found)) a
      """
  }

  private var firstPage: SQL { "\(sql: Self.order) LIMIT \(page.limit)" }

  private var inCircle: SQL { circle?.holdsActivity ?? "true" }

  private func withRowTests(_ condition: SQL) -> SQL { "\(sql: condition) AND \(sql: unforeseen(onRow))" }

  private var hasWords: SQL { "words LIKE ALL(\((words ?? []).map { "% \($0)%" }))" }

  /// Hides a condition from the planner, which would expect almost no row to pass, and so sort the whole area.
  private func unforeseen(_ condition: SQL) -> SQL { "CASE WHEN \(sql: condition) THEN true END" }

  /// Turns ids and times into the page's rows.
  private func whole(_ found: SQL) -> SQL {
    "SELECT * FROM activities WHERE activity_id = ANY(ARRAY(SELECT activity_id FROM (\(sql: found)) a \(sql: firstPage)))"
  }

  /// Fetches only the rows that pass in the index: a whole city can lie in the box and outside the circle.
  private func byIndexFirst(where condition: SQL) -> SQL {
    """
    SELECT a.* FROM (SELECT activity_id, closes_at FROM activities a WHERE \(sql: condition) \(sql: Self.order) OFFSET 0) a
    WHERE (SELECT \(sql: onRow) FROM (SELECT * FROM activities WHERE activity_id = a.activity_id) a) \(sql: firstPage)
    """
  }

  /// Common words fill a page from the area's next few activities. Words that do not, or that none of the very
  /// first have, are rare, so the word index has few matches to sort.
  private func withWords(_ words: [String], area: SQL, of column: SQL, where condition: SQL) -> SQL {
    let filter = withRowTests(condition)
    let (glance, sample) = (32, page.limit * 10)
    let query = words.map { "'@.\($0)':*" }.joined(separator: " & ")
    return """
      WITH sample AS (
          SELECT activity_id, closes_at, latitude, longitude, \(sql: hasWords) AS has_words
          FROM activities a WHERE \(sql: filter) \(sql: Self.order) LIMIT \(sample)),
        seem_rare AS (SELECT count(*) = \(glance) AND NOT bool_or(has_words) FROM (TABLE sample LIMIT \(glance)) a),
        common AS (
          SELECT activity_id, closes_at FROM sample a
          WHERE NOT (TABLE seem_rare) AND has_words AND \(sql: inCircle) LIMIT \(page.limit))
      SELECT * FROM common
      UNION (
        SELECT activity_id, closes_at FROM (
          SELECT * FROM activities a
          WHERE scoped_words(\(sql: column), words) @@ replace(\(query), '@', \(sql: area)::text)::tsquery OFFSET 0) a
        WHERE CASE WHEN (TABLE seem_rare) THEN true
            WHEN (SELECT count(*) FROM common) < \(page.limit) THEN (SELECT count(*) FROM sample) = \(sample) END
          AND \(sql: filter) AND \(sql: inCircle)
        \(sql: firstPage))
      """
  }
}
