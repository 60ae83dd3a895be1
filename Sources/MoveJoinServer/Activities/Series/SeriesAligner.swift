import MoveJoinCore
import MoveJoinModels
import Postgres

/// Keeps the occurrences that no one has moved at their wall-clock time when a zone's rules change.
///
/// A server reads the rules once, so it looks when it starts. It looks again every few hours, for occurrences that
/// the release with schema 10 has made since, and for cities that an import has put in another zone.
struct SeriesAligner: BackgroundWork {
  private static let seriesAtOnce = 50

  let store: Store
  let log: Log
  var tzdataVersion = Zone.installedVersion

  var failureEvent: String { "series not aligned" }
  var pause: Duration { .hours(6) }

  func runDue() async throws {
    guard try await hasLatestRules() else { return }
    var lastID: Int64 = 0
    while !Task.isCancelled {
      let ids: [Int64] = try await store.database.query(
        "SELECT series_id FROM series WHERE series_id > \(lastID) ORDER BY 1 LIMIT \(Self.seriesAtOnce)"
      ).values()
      guard let last = ids.last else { return }
      lastID = last
      let outdated = try await outdated(among: ids)
      // An instance with newer rules may have started meanwhile, and be the one that has moved these.
      if !outdated.isEmpty, try await !hasLatestRules() { return }
      for id in outdated {
        do {
          try await align(id)
        } catch {
          // One series that is busy or broken must not keep the others from their turn.
          log.warning(failureEvent, ["series": "\(id)", "cause": "\(error)"])
        }
      }
    }
  }

  /// Two servers with different rules would move the same games back and forth, so only the newest rules count.
  private func hasLatestRules() async throws -> Bool {
    guard let tzdataVersion else { return true }
    try await store.database.query(
      "INSERT INTO tzdata_versions VALUES (\(tzdataVersion)) ON CONFLICT DO NOTHING")
    let latest: String = try await store.database.query("SELECT max(version) FROM tzdata_versions").value()
    guard latest == tzdataVersion else {
      log.warning("tzdata is outdated", ["installed": tzdataVersion, "latest": latest])
      return false
    }
    return true
  }

  private func outdated(among ids: [Int64]) async throws -> Set<Int64> {
    let rows = try await store.database.query(
      """
      SELECT series_id, time_zone, slot_time, slot_start
      FROM \(sql: .fenced("SELECT * FROM activities WHERE series_id = ANY(\(ids))")) a
      WHERE closes_at > \(store.clock.now) AND status <> \(ActivityStatus.cancelled.rawValue)
      """)
    let verdicts = try rows.map { row -> Int64? in
      let id: Int64 = try row.next()
      guard let zone = Zone(named: try row.next()) else { return nil }
      guard let slot = try Slot(row: &row) else { return id }
      return slot.isCurrent(in: zone) ? nil : id
    }
    return Set(verdicts.compactMap(\.self))
  }

  private func align(_ id: Int64) async throws {
    try await store.change(by: nil) { change in
      change.transaction.lockSeries(id)
      guard var series = try await Series.load(id, in: change) else { return }
      let outdated = series.slots.filter { !$0.value.isCurrent(in: series.zone) }
      for var locked in try await LockedActivity.all(
        where: "a.activity_id = ANY(\(Array(outdated.keys)))", in: change)
      {
        guard let old = outdated[locked.record.id] else { continue }
        let new = Slot(old.time, in: series.zone)
        if locked.record.closesAt == old.start, locked.record.isOpen(at: locked.now), new.start > locked.now {
          try await locked.update(to: locked.record.moved(to: new.start))
        }
        series.setSlot(of: locked.record.id, to: new)
      }
      try await series.extend()
    }
  }
}
