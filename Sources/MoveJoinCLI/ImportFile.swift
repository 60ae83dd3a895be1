import Foundation
import MoveJoinImport
import Postgres

extension Flag {
  fileprivate static let encoding = Flag(
    "encoding", "NAME", help: "The file's encoding, such as windows-1251, if it is not UTF-8 or UTF-16.")
}

extension Command {
  static let `import` = Command(
    name: "import", operands: "cities|sports FILE",
    summary: "Add or update cities or sports from CSV or GeoNames.",
    flags: [.databaseURL, .dataFolder, .encoding, .dryRun]
  ) { arguments in
    guard arguments.operands.count == 2, ["cities", "sports"].contains(arguments.operands[0]) else {
      throw UsageError("say what to import, and from where: import cities FILE, or import sports FILE")
    }
    let (kind, path) = (arguments.operands[0], arguments.operands[1])
    let (file, isDryRun) = try (contents(of: path), arguments.isOn(.dryRun))
    try await arguments.withCurrentDatabase { database in
      do {
        let job = try Import(file, encoding: arguments.text(.encoding), into: database, isDryRun: isDryRun) {
          if $1 > 5000 { showProgress("Wrote \($0) of \($1) \(kind)", isLast: $0 == $1) }
        }
        if file.count > 1 << 20 { complain("Reading \(path)") }
        report(try await kind == "cities" ? job.cities() : job.sports(), of: kind, isDryRun: isDryRun)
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
  for move in summary.moves { complain("This file moves \(move).") }
  let repeats = summary.repeated > 0 ? ", \(summary.repeated) repeated in the file" : ""
  say(
    "\(isDryRun ? "Dry run, so nothing was changed. " : "")\(kind.capitalized): "
      + "\(summary.added) new, \(summary.updated) updated, \(summary.unchanged) unchanged\(repeats).")
}
