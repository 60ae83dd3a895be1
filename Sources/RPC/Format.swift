import HTTPServer
package import WireFormat

/// How a message is written.
package enum Format: Sendable {
  case protobuf, json

  /// The server's own fault, and so not a `WireError`, which blames the request.
  package struct UnwritableReply: Error {
    package let cause: WireError
  }

  /// Throws a `WireError`, or a `Refusal` for a message that would take far more memory than its bytes do.
  /// JSON may have fields that the schema lacks, so that a newer client can call an older server.
  package func decode<Decoded: Message>(_ type: Decoded.Type, from bytes: [UInt8]) throws -> Decoded {
    // A list of small 64-bit numbers grows eightfold, and nothing that is useful grows more.
    let budget = min((64 << 10) + 8 * bytes.count, 2 << 20)
    do {
      switch self {
      case .protobuf: return try Decoded(protobuf: bytes, allocatingAtMost: budget)
      case .json: return try Decoded(json: bytes, ignoringUnknownFields: true, allocatingAtMost: budget)
      }
    } catch {
      guard error.isOverBudget else { throw error }
      throw Refusal(status: 413, message: "the message is too large: \(error)")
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
