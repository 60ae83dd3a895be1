import EventLoop
import Glibc
import HTTPServer
import Testing

struct ClosureResponder: Responder {
  let answer: @Sendable (Request) async -> Response

  func respond(to request: Request) async -> Response { await answer(request) }

  func respond(to request: Request, refusal: Refusal) -> Response {
    Response(status: refusal.status, body: Array("refused: \(refusal.message)".utf8))
  }
}

@Sendable func echo(_ request: Request) async -> Response {
  Response(
    status: 200, headers: ["x-request": "\(request.method.rawValue) \(request.path)"], body: request.body)
}

extension Limits {
  func with<Value>(_ limit: WritableKeyPath<Limits, Value>, _ value: Value) -> Limits {
    var limits = self
    limits[keyPath: limit] = value
    return limits
  }
}

func withServer(
  limits: Limits = Limits(),
  behind proxies: TrustedProxies = TrustedProxies(),
  answering answer: @escaping @Sendable (Request) async -> Response = echo,
  test: (HTTPServer) async throws -> Void
) async throws {
  let loops = [try EventLoop(), try EventLoop()]
  defer { for loop in loops { loop.stop() } }
  let server = try await HTTPServer(
    host: "127.0.0.1", port: 0, loops: loops, limits: limits, trustedProxies: proxies,
    responder: ClosureResponder(answer: answer))
  var failure: (any Error)?
  do { try await test(server) } catch { failure = error }
  await server.shutDown(grace: .zero)
  if let failure { throw failure }
}

/// Waits for something that another thread is about to do.
func eventually(_ condition: () async throws -> Bool, at location: SourceLocation = #_sourceLocation)
  async throws
{
  let deadline = ContinuousClock.now + .seconds(60)
  while try await !condition() {
    try #require(.now < deadline, "it never happened", sourceLocation: location)
    try await Task.sleep(for: .milliseconds(2))
  }
}

final class Counter: Sendable {
  private let count = Locked(0)
  var value: Int { count.withLock { $0 } }
  func add() { count.withLock { $0 += 1 } }
}

/// A client that sends exactly the bytes it is given, and blocks no thread.
final class RawClient {
  struct Reply {
    var status: Int
    var headers = Headers()
    var body: [UInt8] = []
    var text: String { String(decoding: body, as: UTF8.self) }
  }

  private(set) var descriptor = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
  private var received: [UInt8] = []
  private var hasEnded = false

  init(_ server: HTTPServer, from source: String = "127.0.0.1") throws {
    try SystemError.check(Self.withAddress(source, port: 0) { bind(descriptor, $0, $1) }, "bind")
    try SystemError.check(
      Self.withAddress("127.0.0.1", port: server.port) { connect(descriptor, $0, $1) }, "connect")
  }

  private static func withAddress(
    _ host: String, port: Int, _ call: (UnsafePointer<sockaddr>?, socklen_t) -> Int32
  ) -> Int32 {
    var address = sockaddr_in()
    address.sin_family = sa_family_t(AF_INET)
    address.sin_port = UInt16(port).bigEndian
    address.sin_addr.s_addr = inet_addr(host)
    return withUnsafeBytes(of: address) {
      call($0.assumingMemoryBound(to: sockaddr.self).baseAddress, socklen_t($0.count))
    }
  }

  /// Whether the server has sent something or hung up. It reads nothing.
  var hasHeardBack: Bool {
    var watched = pollfd(fd: descriptor, events: Int16(POLLIN), revents: 0)
    return poll(&watched, 1, 0) > 0
  }

  deinit { hangUp() }

  func hangUp() {
    close(descriptor)
    descriptor = -1
  }

  func send(_ text: String, _ body: [UInt8] = []) async throws {
    var rest = (Array(text.utf8) + body)[...]
    try await eventually {
      let count = rest.withUnsafeBytes {
        Glibc.send(descriptor, $0.baseAddress, $0.count, Int32(MSG_NOSIGNAL | MSG_DONTWAIT))
      }
      if count < 0 { return errno != EAGAIN }
      rest = rest.dropFirst(count)
      return rest.isEmpty
    }
  }

  func get(_ target: String, _ headers: String = "") async throws -> Reply {
    try await send("GET \(target) HTTP/1.1\r\nHost: test\r\n\(headers)\r\n")
    return try await reply()
  }

  func post(_ body: [UInt8], _ headers: String = "") async throws -> Reply {
    try await send("POST / HTTP/1.1\r\nHost: test\r\nContent-Length: \(body.count)\r\n\(headers)\r\n", body)
    return try await reply()
  }

  func reply(hasBody: Bool = true) async throws -> Reply {
    var reply = Reply(status: try #require(Int(try await line().split(separator: " ")[1])))
    while case let field = try await line(), let colon = field.firstIndex(of: ":") {
      reply.headers.add(String(field[..<colon]), String(field[colon...].dropFirst()))
    }
    if hasBody, let length = reply.headers["content-length"].flatMap({ Int($0) }) {
      reply.body = try await take { received.count >= length ? length : nil }
    }
    return reply
  }

  func line() async throws -> String {
    String(decoding: try await take { received.firstIndex(of: 10).map { $0 + 1 } }.dropLast(2), as: UTF8.self)
  }

  /// Everything up to the server's hang-up.
  func rest() async throws -> String {
    String(decoding: try await take { hasEnded ? received.count : nil }, as: UTF8.self)
  }

  private func take(_ count: () -> Int?) async throws -> [UInt8] {
    var buffer = [UInt8](repeating: 0, count: 1 << 16)
    try await eventually {
      while count() == nil, !hasEnded {
        let size = recv(descriptor, &buffer, buffer.count, Int32(MSG_DONTWAIT))
        if size < 0, errno == EAGAIN { return false }
        if size > 0 { received += buffer[..<size] } else { hasEnded = true }
      }
      return true
    }
    guard let count = count() else { throw SystemError("read a reply", code: ECONNRESET) }
    defer { received.removeFirst(count) }
    return Array(received[..<count])
  }
}
