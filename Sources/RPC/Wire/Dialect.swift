import HTTPServer
import WireFormat

/// The protocol and format in which a request came, and in which it is answered.
struct Dialect {
  enum Kind { case connectUnary, connectStream, grpc, grpcWeb, grpcWebText }

  /// What a request that speaks none of the protocols is answered in.
  static let fallback = Dialect("application/json", .connectUnary, .json)

  private static let all = [
    Dialect("application/proto", .connectUnary, .protobuf), fallback,
    Dialect("application/grpc", .grpc, .protobuf),
    Dialect("application/grpc+proto", .grpc, .protobuf),
    Dialect("application/grpc+json", .grpc, .json),
    Dialect("application/connect+proto", .connectStream, .protobuf),
    Dialect("application/connect+json", .connectStream, .json),
    Dialect("application/grpc-web", .grpcWeb, .protobuf),
    Dialect("application/grpc-web+proto", .grpcWeb, .protobuf),
    Dialect("application/grpc-web+json", .grpcWeb, .json),
    Dialect("application/grpc-web-text", .grpcWebText, .protobuf),
    Dialect("application/grpc-web-text+proto", .grpcWebText, .protobuf),
  ]

  let contentType: String
  let kind: Kind
  let format: Format
  /// How the request says that its frames are compressed, if they are.
  private var frameEncoding: String?
  /// Clients offer gzip whether or not they want it, so a reply's frames follow the request's, unless the
  /// client's list of what it can read leaves gzip out.
  private(set) var compressesFrames = false

  private init(_ contentType: String, _ kind: Kind, _ format: Format) {
    self.contentType = contentType
    self.kind = kind
    self.format = format
  }

  init?(of request: Request) {
    let isGet = request.method == .get
    guard
      let type = isGet
        ? request.query("encoding").map({ "application/" + $0 }) : request.headers["content-type"],
      let dialect = Self.named(type) ?? Self.named(Self.essence(of: type)), !(isGet && dialect.isFramed)
    else { return nil }
    self = dialect
    guard isFramed else { return }
    frameEncoding = request.headers[frameEncodingHeader]
    guard hasCompressedFrames else { return }
    let hasList = request.headers[acceptedEncodingsHeader] != nil
    compressesFrames = !hasList || request.headers.list(acceptedEncodingsHeader, accepts: "gzip")
  }

  static func contentTypes(streams: Bool) -> [String] {
    all.filter { $0.carries(streams: streams) }.map(\.contentType)
  }

  var isFramed: Bool { kind != .connectUnary }
  var isConnect: Bool { kind == .connectUnary || kind == .connectStream }
  var hasCompressedFrames: Bool { frameEncoding == "gzip" }
  var frameEncodingHeader: String { isConnect ? "connect-content-encoding" : "grpc-encoding" }
  var acceptedEncodingsHeader: String { isConnect ? "connect-accept-encoding" : "grpc-accept-encoding" }

  func carries(streams: Bool) -> Bool { kind != (streams ? .connectUnary : .connectStream) }

  func timeout(of request: Request) throws(RPCError) -> Duration? {
    let header = isConnect ? "connect-timeout-ms" : "grpc-timeout"
    guard let text = request.headers[header] else { return nil }
    if let timeout = isConnect ? Timeout.connect(text) : Timeout.grpc(text) { return timeout }
    throw RPCError(
      .invalidArgument, "\(header) must be up to \(isConnect ? "10 digits" : "8 digits and a unit")")
  }

  /// The one message of a unary or server-streaming call.
  func message(in request: Request) throws -> [UInt8] {
    guard isFramed else { return try unframedMessage(in: request) }
    var body = try frames(in: request)
    let isEmpty = body.isEmpty
    let frame = Frame.take(from: &body)
    if let frame, body.isEmpty { return try message(in: frame, of: request) }
    if isEmpty || frame != nil { throw RPCError(.unimplemented, "this method takes exactly one message") }
    throw Self.truncated
  }

  static let truncated = RPCError(.invalidArgument, "the body ends in the middle of a frame")

  func frames(in request: Request) throws(RPCError) -> ArraySlice<UInt8> {
    try (kind == .grpcWebText ? Self.decode(base64: request.body) : request.body)[...]
  }

  func message(in frame: Frame, of request: Request) throws -> [UInt8] {
    let isGzip = try Self.isGzip(frameEncoding)
    if frame.flags == 0 { return frame.payload }
    guard frame.flags == Frame.compressed else {
      throw RPCError(.invalidArgument, "a frame's flags must be 0 or 1")
    }
    // Both protocols prescribe this code, although the fault is the client's.
    guard isGzip else { throw RPCError(.internal, "a compressed frame needs \(frameEncodingHeader): gzip") }
    return try request.inflate(frame.payload)
  }

  private func unframedMessage(in request: Request) throws -> [UInt8] {
    let isGet = request.method == .get
    let version = isGet ? request.query("connect") : request.headers["connect-protocol-version"]
    guard version == nil || version == (isGet ? "v1" : "1") else {
      throw RPCError(.invalidArgument, "only version 1 of the Connect protocol is served")
    }
    guard isGet else { return request.body }
    guard var message = request.queryBytes("message") else {
      throw RPCError(.invalidArgument, "the message parameter is missing")
    }
    if request.query("base64") == "1" { message = try Self.decode(base64: message) }
    return try Self.isGzip(request.query("compression")) ? request.inflate(message) : message
  }

  private static func isGzip(_ encoding: String?) throws(RPCError) -> Bool {
    switch encoding {
    case "gzip": true
    case nil, "identity", "": false
    default: throw RPCError(.unimplemented, "the compression must be gzip or identity")
    }
  }

  private static func decode(base64 text: [UInt8]) throws(RPCError) -> [UInt8] {
    guard let bytes = Base64.decode(text) else {
      throw RPCError(.invalidArgument, "the message is not base64")
    }
    return bytes
  }

  private static func named(_ contentType: String) -> Dialect? { all.first { $0.contentType == contentType } }

  private static func essence(of contentType: String) -> String {
    let type = contentType.utf8.prefix { $0 != UInt8(ascii: ";") && $0 != UInt8(ascii: " ") }
    return String(decoding: type, as: UTF8.self).lowercased()
  }
}
