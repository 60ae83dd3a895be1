import Foundation
import MoveJoinImport
import Postgres

extension Flag {
  fileprivate static let encoding = Flag(
    "encoding", "NAME", help: "The file's encoding, such as windows-1251, if it is not UTF-8 or UTF-16.")
  fileprivate static let country = Flag(
    "country", "CODE", help: "The country of cities that have none, such as UA.")
  fileprivate static let timeZone = Flag(
    "time-zone", "ZONE", help: "The time zone of cities that have none, such as Europe/Kyiv.")
}

extension Command {
  static let `import` = Command(
    name: "import", operands: "cities|sports FILE",
    summary: "Add or update cities or sports from CSV or GeoNames.",
    flags: [.databaseURL, .dataFolder, .encoding, .country, .timeZone, .dryRun]
  ) { arguments in
    guard arguments.operands.count == 2, ["cities", "sports"].contains(arguments.operands[0]) else {
      throw UsageError("say what to import, and from where: import cities FILE, or import sports FILE")
    }
    let kind = arguments.operands[0]
    let path = arguments.operands[1]
    if kind == "sports", arguments.has(.country) || arguments.has(.timeZone) {
      throw UsageError("--country and --time-zone are for cities")
    }
    let file = try contents(of: path)
    let isDryRun = try arguments.isOn(.dryRun)
    try await arguments.withCurrentDatabase { database in
      do {
        let job = try Import(file, encoding: arguments.text(.encoding), into: database, isDryRun: isDryRun) {
          done, total in
          if total > 5000 { showProgress("Wrote \(done) of \(total) \(kind)", isLast: done == total) }
        }
        if file.count > 1 << 20 { complain("Reading \(path)") }
        let summary =
          kind == "cities"
          ? try await job.cities(country: arguments.text(.country), timeZone: arguments.text(.timeZone))
          : try await job.sports()
        report(summary, of: kind, isDryRun: isDryRun)
      } catch let error as ImportError {
        throw CommandFailure("nothing was imported from \(path):\n\(error)")
      }
    }
  }
}

private func contents(of path: String) throws -> [UInt8] {
  let file = try FileHandle(reading: path)
  do {
    return Array(try file.readToEnd() ?? Data())
  } catch {
    throw CommandFailure("cannot read \(path): \(error.localizedDescription)")
  }
}

private func report(_ summary: Import.Summary, of kind: String, isDryRun: Bool) {
  if !summary.ignoredColumns.isEmpty {
    complain("Columns that were not used: \(summary.ignoredColumns.joined(separator: ", "))")
  }
  for remark in summary.remarks { complain(remark) }
  let repeats = summary.repeated > 0 ? ", \(summary.repeated) repeated in the file" : ""
  say(
    "\(isDryRun ? "Dry run, so nothing was changed. " : "")\(kind.capitalized): "
      + "\(summary.added) new, \(summary.updated) updated, \(summary.unchanged) unchanged\(repeats).")
}
