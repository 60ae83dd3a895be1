import HTTPServer
import WireFormat

@testable import RPC

/// Frames account for every byte, and each protocol finds a message in any body or query, or an error.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzz(_ start: UnsafePointer<UInt8>?, _ count: Int) -> CInt {
  let input = Array(UnsafeBufferPointer(start: start, count: count))
  var (rest, taken) = (input[...], [UInt8]())
  while let frame = Frame.take(from: &rest) { taken += frame.bytes }
  precondition(taken + rest == input)
  precondition(Base64.decode(Base64.encode(input, padded: count % 2 == 0)) == input)

  let posts = ["grpc", "grpc-web-text", "connect+json"].map {
    let headers: Headers = ["content-type": "application/\($0)", "grpc-encoding": "gzip"]
    return Request(method: .post, headers: headers, body: input)
  }
  for request in posts + [Request(target: "/?" + String(decoding: input, as: UTF8.self))] {
    guard let dialect = Dialect(of: request), let message = try? dialect.message(in: request) else {
      continue
    }
    precondition(message.count <= Limits().bodyBytes)
    guard dialect.isFramed else { continue }
    var again = request
    again.body = dialect.frame(message)
    precondition((try? dialect.message(in: again)) == message)
  }
  return 0
}
