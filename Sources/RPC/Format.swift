package import WireFormat

/// How a message is written.
package enum Format: Sendable {
  case protobuf, json

  /// The server's own fault, and so not a `WireError`, which blames the request.
  package struct UnwritableReply: Error {
    package let cause: WireError
  }

  /// JSON may have fields that the schema lacks, so that a newer client can call an older server.
  package func decode<Decoded: Message>(_ type: Decoded.Type, from bytes: [UInt8]) throws(WireError)
    -> Decoded
  {
    switch self {
    case .protobuf: try Decoded(protobuf: bytes)
    case .json: try Decoded(json: bytes, ignoringUnknownFields: true)
    }
  }

  package func encode(_ message: some Message) throws(UnwritableReply) -> [UInt8] {
    do {
      return self == .json ? try message.json() : message.protobuf()
    } catch {
      throw UnwritableReply(cause: error)
    }
  }
}
