package import Postgres
import WireFormat

/// Where the server gets the time. Tests move it.
package struct Clock: Sendable {
  private let read: @Sendable () -> Instant

  package init(_ read: @escaping @Sendable () -> Instant = { .now }) { self.read = read }

  var now: Instant { read() }
}

extension Duration {
  static func minutes(_ count: Int) -> Duration { .seconds(count * 60) }
  static func days(_ count: Int) -> Duration { .seconds(count * 86_400) }
}

extension Timestamp {
  init(_ instant: Instant) {
    let (seconds, microseconds) = instant.microseconds.floorDivided(by: 1_000_000)
    self.init(seconds: seconds, nanos: Int32(microseconds) * 1000)
  }

  /// For a timestamp that the server wrote. A caller's goes through `checked`.
  var instant: Instant { Instant(microseconds: seconds &* 1_000_000 &+ Int64(nanos / 1000)) }

  func checked(as field: String) throws(Failure) -> Instant {
    guard (-62_135_596_800...253_402_300_799).contains(seconds), (0..<1_000_000_000).contains(nanos) else {
      throw .invalid(field, "must be a time between the years 1 and 9999")
    }
    return instant
  }
}

extension BinaryInteger {
  /// The remainder is never negative.
  func floorDivided(by divisor: Self) -> (quotient: Self, remainder: Self) {
    let (quotient, remainder) = quotientAndRemainder(dividingBy: divisor)
    return remainder < 0 ? (quotient - 1, remainder + divisor) : (quotient, remainder)
  }
}
