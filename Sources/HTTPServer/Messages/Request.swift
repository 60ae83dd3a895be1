package struct HTTPMethod: RawRepresentable, Hashable, Sendable {
  package let rawValue: String
  package init(rawValue: String) { self.rawValue = rawValue }

  package static var get: Self { Self(rawValue: "GET") }
  package static var head: Self { Self(rawValue: "HEAD") }
  package static var post: Self { Self(rawValue: "POST") }
  package static var put: Self { Self(rawValue: "PUT") }
  package static var patch: Self { Self(rawValue: "PATCH") }
  package static var delete: Self { Self(rawValue: "DELETE") }
  package static var options: Self { Self(rawValue: "OPTIONS") }
}

/// A request that has arrived, by either version of HTTP.
package struct Request: Sendable {
  /// HEAD arrives as `.get`, and the server leaves out the response's body.
  package var method: HTTPMethod
  /// Split at each slash, then percent-decoded: `/` is `[]`, and `/a%2Fb/` is `["a/b", ""]`.
  package var path: [String] = []
  package var headers: Headers
  /// Already inflated, if it came with `Content-Encoding: gzip`.
  package var body: [UInt8]
  /// The IP address of the other end of the socket.
  package var peerAddress: String
  package internal(set) var isHTTP2 = false
  /// Takes the place of `body` where the responder asked for that with `streamsBody(of:)`.
  package internal(set) var incoming: AsyncStream<[UInt8]>?
  var allowance: Allowance?
  var number: UInt64 = 0
  private var encodedQuery: [UInt8] = []

  /// `target` is a path with an optional query, as it is written in a URL.
  package init(
    method: HTTPMethod = .get, target: String? = nil, headers: Headers = [:], body: [UInt8] = [],
    peerAddress: String = ""
  ) {
    self.method = method
    self.headers = headers
    self.body = body
    self.peerAddress = peerAddress
    _ = target?.withBytes { setTarget($0) }
  }

  /// The caller's IP address: the peer's, or the one that a trusted proxy vouches for.
  package var clientAddress: IPAddress {
    (allowance?.capacity.trustedProxies ?? TrustedProxies()).client(of: self)
  }

  /// Names it in logs.
  package var id: String { String(number, radix: 16) }

  /// The first value of a query parameter, decoded.
  package func query(_ name: String) -> String? {
    queryBytes(name).map { String(decoding: $0, as: UTF8.self) }
  }

  package func queryBytes(_ name: String) -> [UInt8]? {
    var rest = encodedQuery[...]
    while !rest.isEmpty {
      let pair = rest.prefix { $0 != UInt8(ascii: "&") }
      rest = rest.dropFirst(pair.count + 1)
      let key = pair.prefix { $0 != UInt8(ascii: "=") }
      let isEscaped = key.contains { $0 == UInt8(ascii: "%") || $0 == UInt8(ascii: "+") }
      if isEscaped ? unescape(key, plus: " ").elementsEqual(name.utf8) : key.elementsEqual(name.utf8) {
        return unescape(pair.dropFirst(key.count + 1), plus: " ")
      }
    }
    return nil
  }

  /// Returns false if `target` is not a path or an absolute URL, or its path is not UTF-8.
  mutating func setTarget(_ target: Bytes) -> Bool {
    let slash = UInt8(ascii: "/")
    guard !target.contains(where: { $0 <= 0x20 || $0 == 0x7F }) else { return false }
    var rest = target.prefix { $0 != UInt8(ascii: "?") }
    if rest.count < target.count { encodedQuery = Array(target[(rest.count + 1)...]) }
    if rest.first != slash {
      guard let scheme = ["http://", "https://"].first(where: { rest.starts(with: $0.utf8) }) else {
        return false
      }
      rest = rest.dropFirst(scheme.utf8.count).drop { $0 != slash }
    }
    guard rest.count > 1 else { return true }
    path.reserveCapacity(rest.count { $0 == slash })
    while !rest.isEmpty {
      let segment = Bytes(rebasing: rest.dropFirst().prefix { $0 != slash })
      rest = rest.dropFirst(segment.count + 1)
      if segment.allSatisfy({ $0 < 0x80 && $0 != UInt8(ascii: "%") }) {
        path.append(segment.text)
      } else {
        guard let text = String(validating: unescape(segment, plus: "+"), as: UTF8.self) else { return false }
        path.append(text)
      }
    }
    return true
  }
}

/// As in browsers, a percent sign without two hex digits stands for itself.
private func unescape(_ text: some RandomAccessCollection<UInt8>, plus: Unicode.Scalar) -> [UInt8] {
  var decoded: [UInt8] = []
  decoded.reserveCapacity(text.count)
  var rest = text[...]
  while let byte = rest.popFirst() {
    if byte == UInt8(ascii: "%"), let high = rest.first?.hexValue, let low = rest.dropFirst().first?.hexValue
    {
      decoded.append(high << 4 | low)
      rest = rest.dropFirst(2)
    } else {
      decoded.append(byte == UInt8(ascii: "+") ? UInt8(ascii: plus) : byte)
    }
  }
  return decoded
}
