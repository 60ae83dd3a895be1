/// The protocols' timeout headers. Each parser returns nil for a value that its protocol does not allow.
package enum Timeout {
  /// `connect-timeout-ms`: up to ten digits.
  package static func connect(_ text: String) -> Duration? {
    number(text.utf8, digits: 10).map { .milliseconds($0) }
  }

  /// `grpc-timeout`: up to eight digits and a unit.
  package static func grpc(_ text: String) -> Duration? {
    guard let unit = text.utf8.last, let count = number(text.utf8.dropLast(), digits: 8) else { return nil }
    return switch Unicode.Scalar(unit) {
    case "H": .seconds(count * 3600)
    case "M": .seconds(count * 60)
    case "S": .seconds(count)
    case "m": .milliseconds(count)
    case "u": .microseconds(count)
    case "n": .nanoseconds(count)
    default: nil
    }
  }

  private static func number(_ text: some Collection<UInt8>, digits: Int) -> Int64? {
    guard (1...digits).contains(text.count), text.allSatisfy({ (0x30...0x39).contains($0) }) else {
      return nil
    }
    return text.reduce(0) { $0 * 10 + Int64($1 - 0x30) }
  }
}
