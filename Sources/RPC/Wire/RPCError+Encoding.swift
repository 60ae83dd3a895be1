import HTTPServer
import WireFormat

extension RPCError {
  /// Each detail also comes as JSON, under `debug`, for callers that have no protobuf library.
  var connectJSON: [UInt8] {
    var json = Array(#"{"code":"\#(code.name)","message":"#.utf8) + Self.quote(message)
    let details = details.map { detail in
      let debug = (try? detail.json()).map { #","debug":"#.utf8 + $0 } ?? []
      let start = #"{"type":"\#(type(of: detail).messageName)","value":"\#(Self.base64(detail.protobuf()))""#
      return start.utf8 + debug + "}".utf8
    }
    if !details.isEmpty {
      json += #","details":["#.utf8 + Array(details.joined(separator: ",".utf8)) + "]".utf8
    }
    return json + "}".utf8
  }

  var grpcTrailers: Headers {
    // Clients drop a response whose trailers pass 8 KiB, and escaping can triple a message.
    let message = String(message.unicodeScalars.prefix(400))
    var trailers: Headers = ["grpc-status": String(code.rawValue), "grpc-message": Self.escape(message)]
    trailers["retry-after"] = retryAfter.map(String.init)
    guard !details.isEmpty else { return trailers }
    let packed = details.map {
      ProtobufAny(typeURL: "type.googleapis.com/" + type(of: $0).messageName, value: $0.protobuf())
    }
    let status = Status(code: Int32(code.rawValue), message: message, details: packed)
    trailers.add("grpc-status-details-bin", Self.base64(status.protobuf()))
    return trailers
  }

  private static func base64(_ bytes: [UInt8]) -> String {
    String(decoding: Base64.encode(bytes, padded: false), as: UTF8.self)
  }

  private static func quote(_ text: String) -> [UInt8] {
    var quoted = [UInt8(ascii: "\"")]
    for byte in text.utf8 {
      if byte == UInt8(ascii: "\"") || byte == UInt8(ascii: "\\") { quoted.append(UInt8(ascii: "\\")) }
      if byte < 0x20 { quoted += "\\u00\(hex(byte))".utf8 } else { quoted.append(byte) }
    }
    return quoted + [UInt8(ascii: "\"")]
  }

  /// A space at either end is escaped too, as a header would lose it.
  private static func escape(_ text: String) -> String {
    var escaped = ""
    for (place, byte) in text.utf8.enumerated() {
      let isInside = place > 0 && place < text.utf8.count - 1
      let isPlain = (0x21...0x7E).contains(byte) && byte != UInt8(ascii: "%") || byte == 0x20 && isInside
      escaped += isPlain ? String(Unicode.Scalar(byte)) : "%" + hex(byte)
    }
    return escaped
  }

  private static func hex(_ byte: UInt8) -> String {
    (byte < 16 ? "0" : "") + String(byte, radix: 16, uppercase: true)
  }
}
