import Postgres

extension Flag {
  fileprivate static let target = Flag(
    "to", "N", help: "Stop at this version. Otherwise up goes to the last, and down one step.")
  static let dryRun = Flag("dry-run", help: "Say what would be done, and change nothing.")
  fileprivate static let yes = Flag("yes", help: "Go down even where that drops data.")
}

extension Command {
  static let migrate = Command(
    name: "migrate", operands: "up|down|status", summary: "Move the database between schema versions.",
    flags: [.databaseURL, .dataFolder, .target, .dryRun, .yes]
  ) { arguments in
    let target = try arguments.number(.target, in: 0...9999).map(Int32.init)
    let (isDryRun, isConfirmed) = try (arguments.isOn(.dryRun), arguments.isOn(.yes))
    let step: (Migrator) async throws -> Void =
      switch arguments.operands {
      case ["up"]: { try await up($0, to: target, isDryRun: isDryRun) }
      case ["down"]: { try await down($0, to: target, isDryRun: isDryRun, isConfirmed: isConfirmed) }
      case ["status"]: { try await status($0) }
      default: throw UsageError("say which: up, down or status")
      }
    try await arguments.withDatabase(mayCreate: arguments.operands == ["up"]) { try await step($0.migrator) }
  }
}

private func up(_ migrator: Migrator, to target: Int32?, isDryRun: Bool) async throws {
  let steps = try await migrator.stepsUp(to: target)
  if steps.isEmpty { return say("Nothing to apply.") }
  if isDryRun { return say(steps.map { "Would apply \($0.name)" }.joined(separator: "\n")) }
  try await migrator.up(to: target) { say("Applied \($0.name)") }
}

private func down(_ migrator: Migrator, to wanted: Int32?, isDryRun: Bool, isConfirmed: Bool) async throws {
  let current = try await migrator.status().last { $0.state != .pending }?.version ?? 0
  let target = wanted ?? current - 1
  let steps = try await migrator.stepsDown(to: target)
  if steps.isEmpty { return say("Nothing to undo.") }
  if isDryRun {
    return say(
      steps.map { "Would undo \($0.name)\($0.dropsData ? ", which drops data" : "")" }.joined(separator: "\n")
    )
  }
  if let lossy = steps.first(where: \.dropsData), !isConfirmed {
    throw UsageError("undoing \(lossy.name) drops data for good. To go ahead, add --yes")
  }
  try await migrator.down(to: target) { say("Undid \($0.name)") }
}

private func status(_ migrator: Migrator) async throws {
  say(
    table(
      try await migrator.status().map {
        ($0.name, $0.state == .unknown ? "applied by a later release" : $0.state.rawValue)
      }))
  // Fails, with the way out, if one was edited.
  _ = try await migrator.stepsUp()
}
