import MoveJoinServer
import Postgres

extension Flag {
  fileprivate static let activities = Flag("activities", "N", help: "How many (2000).")
}

extension Command {
  static let demo = Command(
    name: "demo", summary: "Fill an empty database with sample people and activities.",
    flags: [.databaseURL, .dataFolder, .activities]
  ) { arguments in
    let count = try arguments.number(.activities, in: 1...100_000_000)
    try await arguments.withCurrentDatabase { try await fillWithSamples($0, count: count) }
  }
}

func fillWithSamples(_ database: Database, count wanted: Int? = nil) async throws {
  let count = wanted ?? 2000
  try await Demo.fill(database, activities: count) { made in
    guard count > 20_000 else { return }
    showProgress(
      "Made \(made) of \(count) activities\(made == count ? "; indexing them" : "")", isLast: made == count)
  }
  say("Added \(count) sample activities.")
}
