import HTTPServer
import RPC

extension Format {
  static let protobufTypes = [
    "application/x-protobuf", "application/protobuf", "application/proto", "application/octet-stream",
  ]

  var mediaType: String { self == .json ? "application/json" : "application/x-protobuf" }

  fileprivate init?(mediaType: Substring) {
    if mediaType == "application/json" {
      self = .json
    } else if Self.protobufTypes.contains(String(mediaType)) {
      self = .protobuf
    } else {
      return nil
    }
  }
}

extension Request {
  /// Nil for a type that is neither.
  var bodyFormat: Format? {
    guard let type = headers["content-type"], !type.isEmpty else { return .protobuf }
    return weightedItems(in: type).first.flatMap { Format(mediaType: $0.item) }
  }

  /// Follows `Accept`; failing that, the body; failing that, protobuf.
  var replyFormat: Format {
    headers["accept"].flatMap { preferred(in: $0, Format.init(mediaType:)) } ?? bodyFormat ?? .protobuf
  }
}

/// The item of an `Accept` kind of header that has the most weight, of those that `choice` knows.
func preferred<Choice>(in header: String, _ choice: (Substring) -> Choice?) -> Choice? {
  weightedItems(in: header).filter { $0.weight > 0 && choice($0.item) != nil }
    .max { $0.weight < $1.weight }.flatMap { choice($0.item) }
}

/// In lower case, and without their parameters.
private func weightedItems(in header: String) -> [(item: Substring, weight: Double)] {
  let plain = header.utf8.filter { $0 > UInt8(ascii: " ") }.map { (65...90).contains($0) ? $0 + 32 : $0 }
  return String(decoding: plain, as: UTF8.self).utf8.split(separator: UInt8(ascii: ",")).compactMap { entry in
    let parts = entry.split(separator: UInt8(ascii: ";")).map(Substring.init)
    let weight = parts.dropFirst().first { $0.hasPrefix("q=") }.map { Double($0.dropFirst(2)) ?? 0 }
    return parts.first.map { ($0, weight ?? 1) }
  }
}
