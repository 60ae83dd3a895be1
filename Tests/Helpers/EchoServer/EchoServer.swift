import EventLoop
import Glibc
import HTTPServer
import RPC

/// The server that Tests/Python/Protocols points stock clients at. It prints its port, and shuts down when its
/// input ends. Each argument is an allowed origin, or a limit as `NAME=NUMBER`.
@main struct EchoServer: Responder {
  private var router = Router(gateway: EchoGateway())
  private let isServing = Locked(true)
  private let healthChecks = Locked(0)

  static func main() async throws {
    var limits = Limits()
    var origins: [String] = []
    for argument in CommandLine.arguments.dropFirst() {
      let number = argument.split(separator: "=").last.flatMap { Int($0) } ?? 0
      switch argument.prefix(while: { $0 != "=" }) {
      case "header_ms": limits.headerTime = .milliseconds(number)
      case "body_ms": limits.bodyTime = .milliseconds(number)
      case "send_ms": limits.sendTime = .milliseconds(number)
      case "idle_ms": limits.idleTime = .milliseconds(number)
      case "bytes": limits.bytesInProgress = number
      case "reply_bytes": limits.replyBytesInProgress = number
      case "notice_ms": limits.noticeTime = .milliseconds(number)
      case "shares": limits.sharesByIPAddress = number != 0
      case "share_streams": limits.share.streams = number
      case "share_bytes": limits.share.requestBytes = number
      case "share_reply_bytes": limits.share.replyBytes = number
      default: origins.append(argument)
      }
    }
    let loops = [try EventLoop(), try EventLoop()]
    let responder = CrossOrigin(allowing: try AllowedOrigins(origins), toCall: EchoServer())
    let server = try await HTTPServer(
      host: "127.0.0.1", port: 0, loops: loops, limits: limits, responder: responder)
    print(server.port)
    fflush(nil)
    while readLine() != nil {}
    await server.shutDown(grace: .seconds(60))
  }

  init() {
    Echo().register(in: &router)
    router.addHealth { [isServing, healthChecks] in
      healthChecks.withLock { $0 += 1 }
      return isServing.withLock { $0 }
    }
    router.addReflection(describing: EchoSchema.files)
  }

  func respond(to request: Request) async -> Response {
    if router.claims(request) { return await router.respond(to: request) }
    switch request.path.first {
    case "events":
      let (started, sent, cancelled) = events.withLock { $0[request.path.last ?? ""] } ?? (0, 0, 0)
      let json = #"{"started":\#(started),"sent":\#(sent),"cancelled":\#(cancelled)}"#
      return Response(status: 200, body: Array(json.utf8))
    case "health-checks":
      return Response(status: 200, body: Array(String(healthChecks.withLock { $0 }).utf8))
    case "large":
      events.withLock { $0[request.path.last ?? "", default: (0, 0, 0)].started += 1 }
      var response = Response(status: 200, body: Array(repeating: UInt8(ascii: "a"), count: 900_000))
      response.compress(for: request)
      return response
    case "toggle-health":
      isServing.withLock { $0.toggle() }
      return Response(status: 204)
    case "headers":
      return Response(status: 200, body: request.headers.fields.flatMap { "\($0): \($1)\n".utf8 })
    default:
      let body = request.body.isEmpty ? Array("plain".utf8) : request.body
      return Response(status: 200, headers: ["content-type": "text/plain"], body: body)
    }
  }

  func respond(to request: Request, refusal: Refusal) -> Response {
    if router.claims(request) { return router.respond(to: request, refusal: refusal) }
    return Response(status: refusal.status, body: Array(refusal.message.utf8))
  }

  func streamsBody(of request: Request) -> Bool { router.streamsBody(of: request) }
}
