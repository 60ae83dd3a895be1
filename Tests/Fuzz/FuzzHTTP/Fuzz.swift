import EventLoop
import Glibc
import HTTPServer

/// Answers in each of the ways that a responder can: at once, later, with trailers, or as a stream.
private struct Mimic: Responder {
  func respond(to request: Request) async -> Response {
    if request.path.first == "later" { await Task.yield() }
    var response = Response(status: 200, headers: request.headers, body: request.body)
    if request.path.first == "trailers" { response.trailers = ["x": "y"] }
    guard request.path.first == "stream" || request.incoming != nil else { return response }
    response.stream = { writer in
      try? await writer.write(request.body)
      if let incoming = request.incoming { for await piece in incoming { try? await writer.write(piece) } }
      return StreamEnd(body: [0], trailers: ["x": "y"])
    }
    return response
  }

  func respond(to request: Request, refusal: Refusal) -> Response { Response(status: refusal.status) }

  func streamsBody(of request: Request) -> Bool { request.path.first == "both" }
}

private let port: Int = {
  let port = Locked(0)
  Task.detached {
    var limits = Limits()
    // Small enough that requests which are never freed would soon use it up.
    (limits.bytesInProgress, limits.headerTime) = (8 << 20, .milliseconds(50))
    let server = try await HTTPServer(
      host: "127.0.0.1", port: 0, loops: [EventLoop()], limits: limits, responder: Mimic())
    port.withLock { $0 = server.port }
  }
  while port.withLock({ $0 }) == 0 { usleep(1000) }
  return port.withLock { $0 }
}()

/// Sends the input to a server in this process, which must come to the end of it and hang up.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzz(_ start: UnsafePointer<UInt8>?, _ count: Int) -> CInt {
  var address = sockaddr_in()
  address.sin_family = sa_family_t(AF_INET)
  address.sin_port = UInt16(port).bigEndian
  address.sin_addr.s_addr = inet_addr("127.0.0.1")
  let client = socket(AF_INET, Int32(SOCK_STREAM.rawValue), 0)
  defer { close(client) }
  let status = withUnsafeBytes(of: address) {
    connect(client, $0.assumingMemoryBound(to: sockaddr.self).baseAddress, socklen_t($0.count))
  }
  guard status == 0 else { return -1 }
  send(client, start, count, Int32(MSG_NOSIGNAL))
  shutdown(client, Int32(SHUT_WR))
  var reply = [UInt8](repeating: 0, count: 4096)
  while recv(client, &reply, reply.count, 0) > 0 { precondition(!reply.starts(with: "HTTP/1.1 503".utf8)) }
  return 0
}
