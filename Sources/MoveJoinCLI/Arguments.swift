/// A command's operands, and its flags with their variables behind them.
struct Arguments: Sendable {
  private(set) var operands: [String] = []
  let environment: [String: String]
  private let command: Command
  private var given: [String: [String]] = [:]

  init(_ words: [String], for command: Command, environment: [String: String]) throws(UsageError) {
    self.environment = environment.filter { !$0.value.isEmpty }
    self.command = command
    var rest = words[...]
    while let word = rest.popFirst() {
      guard word.hasPrefix("--") else {
        // It may be a URL with a password, so it is not quoted.
        guard !command.operands.isEmpty else { throw UsageError("\(command.name) takes only flags") }
        operands.append(word)
        continue
      }
      let parts = word.dropFirst(2).split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false).map(
        String.init)
      guard let flag = command.flags.first(where: { $0.name == parts[0] }) else {
        throw UsageError("\(command.name) has no flag --\(parts[0])")
      }
      guard let value = parts.dropFirst().first ?? (flag.placeholder == nil ? "true" : rest.popFirst()),
        !value.isEmpty, !value.hasPrefix("--")
      else { throw UsageError("--\(flag.name) needs a value") }
      given[flag.name, default: []].append(value)
    }
  }

  /// Whether the command has this flag at all.
  func takes(_ flag: Flag) -> Bool { command.flags.contains { $0.name == flag.name } }

  /// Whether it is on the command line itself.
  func has(_ flag: Flag) -> Bool { given[flag.name] != nil }

  func text(_ flag: Flag) -> String? { given[flag.name]?.last ?? environment[flag.variable] }

  /// Every value of a flag that may be repeated, or hold several between commas.
  func list(_ flag: Flag) -> [String] {
    (given[flag.name] ?? [environment[flag.variable] ?? ""]).flatMap {
      $0.split(separator: ",").map(String.init)
    }
  }

  func number(_ flag: Flag, in range: ClosedRange<Int>) throws(UsageError) -> Int? {
    guard let text = text(flag) else { return nil }
    guard let number = Int(text), range.contains(number) else {
      throw UsageError(
        "\(source(of: flag)) must be a whole number from \(range.lowerBound) to \(range.upperBound)")
    }
    return number
  }

  func isOn(_ flag: Flag, byDefault: Bool = false) throws(UsageError) -> Bool {
    switch text(flag)?.lowercased() {
    case nil: byDefault
    case "on", "true", "yes", "1": true
    case "off", "false", "no", "0": false
    default: throw UsageError("\(source(of: flag)) must be on or off")
    }
  }

  private func source(of flag: Flag) -> String { has(flag) ? "--\(flag.name)" : flag.variable }
}
