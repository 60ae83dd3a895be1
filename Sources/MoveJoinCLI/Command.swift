/// One verb of `movejoin`.
struct Command: Sendable {
  let name: String
  /// What follows the name, other than flags: "up|down|status".
  var operands = ""
  let summary: String
  /// What its own help adds.
  var details = ""
  let flags: [Flag]
  let run: @Sendable (Arguments) async throws -> Void

  var help: String {
    let usage = ["Usage: movejoin", name, operands, "[flags]"].filter { !$0.isEmpty }.joined(separator: " ")
    let rows = flags.map { ("--\($0.name) \($0.placeholder ?? "")", $0.help) }
    let note = "Each flag has a variable: --data-dir is MOVEJOIN_DATA_DIR. A flag wins over its variable."
    return [usage, summary, details, table(rows), note].filter { !$0.isEmpty }.joined(separator: "\n\n")
  }
}

struct Flag: Sendable {
  let name: String
  /// Nil for a switch.
  let placeholder: String?
  let help: String

  init(_ name: String, _ placeholder: String? = nil, help: String) {
    self.name = name
    self.placeholder = placeholder
    self.help = help
  }

  var variable: String { "MOVEJOIN_" + name.uppercased().replacing("-", with: "_") }
}

/// The command line is at fault, rather than what it asked for.
struct UsageError: Error, CustomStringConvertible {
  let description: String
  init(_ description: String) { self.description = description }
}

func table(_ rows: [(String, String)]) -> String {
  let width = rows.map(\.0.count).max() ?? 0
  return rows.map { "  \($0)\(String(repeating: " ", count: width - $0.count))  \($1)" }.joined(
    separator: "\n")
}
