public import Foundation
public import WireFormat

extension Timestamp {
  /// To the microsecond, which is what the server keeps, and within the years 1 to 9999.
  public init(date: Date) {
    let interval = date.timeIntervalSince1970
    let bounded = interval.isNaN ? 0 : min(max(interval, -62_135_596_800), 253_402_300_799)
    let whole = bounded.rounded(.down)
    let microseconds = min(((bounded - whole) * 1e6).rounded(), 999_999)
    self.init(seconds: Int64(whole), nanos: Int32(microseconds) * 1000)
  }

  public var date: Date { Date(timeIntervalSince1970: Double(seconds) + Double(nanos) / 1e9) }
}
