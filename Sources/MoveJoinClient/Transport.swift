import Foundation
import WireFormat

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// Makes one attempt at a call, by the Connect protocol, in protobuf.
struct Transport: Sendable {
  let baseURL: URL
  let language: String?
  let connections: Connections

  func call<Response: Message>(_ path: String, _ message: [UInt8], token: String?) async throws -> Response {
    var body: [UInt8] = []
    try await post(message, as: "application/proto", to: path, token: token) { body += $0 }
    return try decode(body)
  }

  func stream<Response: Message>(
    _ path: String, _ message: [UInt8], token: String?, receive: (Response) -> Void
  ) async throws {
    var unread: [UInt8] = []
    var ending: StreamEnding?
    let body = Envelope(payload: message).bytes
    try await post(body, as: "application/connect+proto", to: path, token: token) { piece in
      unread += piece
      while ending == nil, let envelope = Envelope.take(from: &unread) {
        if envelope.flags == 0 {
          receive(try decode(envelope.payload))
          continue
        }
        ending = try? JSONDecoder().decode(StreamEnding.self, from: Data(envelope.payload))
        guard envelope.flags == Envelope.endFlag, let ending else {
          throw MoveJoinError.unreadable("a frame is neither a message nor the stream's end")
        }
        if let error = ending.error {
          throw MoveJoinError(error, retryAfter: ending.metadata?["retry-after"]?.first)
        }
      }
    }
    if ending == nil { throw MoveJoinError.network("the stream was cut short.") }
  }

  /// Hands over the body of a successful reply as it arrives, and throws for any other reply.
  private func post(
    _ body: [UInt8], as type: String, to path: String, token: String?, receive: (Data) throws -> Void
  ) async throws {
    var request = URLRequest(url: baseURL.appendingPathComponent("api" + path))
    request.httpMethod = "POST"
    request.httpBody = Data(body)
    request.httpShouldHandleCookies = false
    request.setValue(type, forHTTPHeaderField: "Content-Type")
    request.setValue("1", forHTTPHeaderField: "Connect-Protocol-Version")
    // URLSession would otherwise send the device's language, which outranks the profile's.
    request.setValue(
      try headerValue(language ?? "*", named: "language"), forHTTPHeaderField: "Accept-Language")
    if let token {
      request.setValue(
        "Bearer \(try headerValue(token, named: "token"))", forHTTPHeaderField: "Authorization")
    }

    // The type tells MoveJoin's reply from, say, a Wi-Fi network's sign-in page.
    func isSuccess(_ head: HTTPURLResponse?) -> Bool {
      head?.statusCode == 200
        && head?.value(forHTTPHeaderField: "Content-Type")?.lowercased().hasPrefix(type) == true
    }
    var refusal: [UInt8] = []
    let head = try await connections.send(request) { head, piece in
      if isSuccess(head) { try receive(piece) } else { refusal += piece }
    }
    guard isSuccess(head) else {
      throw MoveJoinError(
        status: head?.statusCode ?? 0, body: refusal,
        retryAfter: head?.value(forHTTPHeaderField: "Retry-After"))
    }
  }

  private func headerValue(_ text: String, named field: String) throws(MoveJoinError) -> String {
    guard text.utf8.allSatisfy({ (0x20...0x7E).contains($0) }) else {
      throw MoveJoinError(
        code: .invalidArgument, reason: "INVALID_FIELD",
        message: "The \(field) has a line break, or another character that a header cannot carry.",
        field: field)
    }
    return text
  }

  private func decode<Response: Message>(_ bytes: [UInt8]) throws(MoveJoinError) -> Response {
    do { return try Response(protobuf: bytes) } catch { throw .unreadable(error.description) }
  }
}
