/// The proxies whose word on a client's IP address is believed.
package struct TrustedProxies: Sendable {
  package struct Malformed: Error, CustomStringConvertible {
    package let description: String
  }

  private var networks: [(bits: UInt128, hostBits: Int)] = []

  package init() {}

  /// Each is an IP address, or a network such as `10.0.0.0/8`.
  package init(_ written: [String]) throws(Malformed) {
    for text in written {
      let parts = text.filter { $0 != " " }.split(separator: "/", omittingEmptySubsequences: false)
      let width = text.contains(":") ? 128 : 32
      guard parts.count <= 2, let address = IPAddress(String(parts[0])),
        let length = parts.count == 2 ? Int(parts[1]) : width, (0...width).contains(length)
      else {
        throw Malformed(
          description: "'\(text)' is not a proxy's address: write it as 127.0.0.1, or as 10.0.0.0/8")
      }
      networks.append((address.bits, width - length))
    }
  }

  /// Each proxy appends the IP address that it heard from, so the last one that is not a proxy's is the client's.
  /// Whatever stands before it is the client's own invention.
  func client(of request: Request) -> IPAddress {
    var address = IPAddress(request.peerAddress) ?? .unknown
    guard includes(address), let forwarded = request.headers["x-forwarded-for"] else { return address }
    var entries = forwarded.utf8.split(separator: UInt8(ascii: ","))
    while includes(address), let earlier = entries.popLast().flatMap({ IPAddress(forwarded: Substring($0)) })
    {
      address = earlier
    }
    return address
  }

  func includes(_ address: IPAddress) -> Bool {
    networks.contains { ($0.bits ^ address.bits) >> $0.hostBits == 0 }
  }
}
