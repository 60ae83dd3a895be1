import Glibc

/// An IP address of either family. IPv4 is held in its IPv6 form, `::ffff:a.b.c.d`.
package struct IPAddress: Hashable, Sendable {
  private static let ipv4Prefix: UInt128 = 0xFFFF << 32

  package static let unknown = IPAddress(bits: 0)

  let bits: UInt128

  /// One subscriber has up to a /48 in IPv6, so that is what counts as one client.
  package var client: UInt128 { bits >> 32 == Self.ipv4Prefix >> 32 ? bits : (bits >> 80) << 80 }

  private init(bits: UInt128) { self.bits = bits }

  package init?(_ text: String) {
    var short: UInt32 = 0
    var long: UInt128 = 0
    if inet_pton(AF_INET, text, &short) == 1 {
      bits = Self.ipv4Prefix | UInt128(UInt32(bigEndian: short))
    } else if inet_pton(AF_INET6, text, &long) == 1 {
      bits = UInt128(bigEndian: long)
    } else {
      return nil
    }
  }

  /// Also reads what some proxies write: `192.0.2.1:443` and `[2001:db8::1]:443`.
  init?(forwarded entry: Substring) {
    let text = entry.utf8.filter { $0 > UInt8(ascii: " ") && $0 != UInt8(ascii: "[") }
    let hasPort = text.count { $0 == UInt8(ascii: ":") } == 1
    self.init(String(decoding: text.prefix { $0 != UInt8(ascii: hasPort ? ":" : "]") }, as: UTF8.self))
  }
}
