import HTTPServer
import WireFormat

extension Dialect {
  /// Adds the headers that say how the body is written.
  func describing(_ headers: consuming Headers) -> Headers {
    headers.add("content-type", contentType)
    if isFramed { headers.add(acceptedEncodingsHeader, "gzip") }
    if compressesFrames { headers.add(frameEncodingHeader, "gzip") }
    return headers
  }

  /// `body` is the message, in its frame if the protocol has frames.
  func reply(_ body: [UInt8], headers: consuming Headers, to request: Request) -> Response {
    var response = Response(status: 200, headers: describing(headers), body: body)
    if isFramed {
      let end = end(with: nil)
      response.body += end.body
      response.trailers = end.trailers
    }
    if kind != .grpc { response.compress(for: request) }
    return response
  }

  /// For a call that fails before it has sent anything.
  func failure(_ error: RPCError, headers: consuming Headers) -> Response {
    if kind == .connectUnary {
      headers.add("content-type", "application/json")
      headers["retry-after"] = error.retryAfter.map(String.init)
      return Response(status: error.code.httpStatus, headers: headers, body: error.connectJSON)
    }
    // In gRPC's "trailers-only" form, which is what lets a client's retry policy apply.
    let end = end(with: error)
    headers.add(contentsOf: end.trailers)
    var response = Response(status: 200, headers: describing(headers), body: end.body)
    response.innerStatus = error.code.httpStatus
    return response
  }

  func frame(_ message: [UInt8], for request: Request) async -> [UInt8] {
    let smaller = compressesFrames ? await request.deflate(message) : nil
    return encode(Frame(flags: smaller == nil ? 0 : Frame.compressed, payload: smaller ?? message))
  }

  func end(with error: RPCError?) -> StreamEnd {
    if isConnect {
      let metadata = error?.retryAfter.map { #","metadata":{"retry-after":["\#($0)"]}"# } ?? ""
      let fields = error.map { #""error":"#.utf8 + $0.connectJSON + metadata.utf8 } ?? []
      return StreamEnd(body: encode(Frame(flags: Frame.connectEnd, payload: "{".utf8 + fields + "}".utf8)))
    }
    let trailers = error?.grpcTrailers ?? Self.grpcSuccess
    if kind == .grpc { return StreamEnd(trailers: trailers) }
    let lines = trailers.fields.flatMap { "\($0): \($1)\r\n".utf8 }
    return StreamEnd(body: encode(Frame(flags: Frame.webTrailers, payload: lines)))
  }

  private static let grpcSuccess: Headers = ["grpc-status": "0"]

  private func encode(_ frame: Frame) -> [UInt8] {
    kind == .grpcWebText ? Base64.encode(frame.bytes, padded: true) : frame.bytes
  }
}
