import Testing

@testable import HTTPServer

struct ClientAddressTests {
  @Test(arguments: [
    ("198.51.100.7", "192.0.2.1", "198.51.100.7"),
    ("10.0.0.1", "192.0.2.1", "192.0.2.1"),
    ("10.0.0.1", "203.0.113.9, 192.0.2.1, 10.2.3.4", "192.0.2.1"),
    ("::1", "192.0.2.1:4711", "192.0.2.1"),
    ("::ffff:10.0.0.1", "[2001:db8::7]:443", "2001:db8::7"),
    ("10.0.0.1", "192.0.2.1, unknown", "10.0.0.1"),
    ("10.0.0.1", ",", "10.0.0.1"),
    ("11.0.0.1", "192.0.2.1", "11.0.0.1"),
  ])
  func onlyATrustedProxyIsBelieved(peer: String, forwarded: String, client: String) throws {
    let request = Request(headers: ["x-forwarded-for": forwarded], peerAddress: peer)
    #expect(try TrustedProxies(["10.0.0.0/8", " ::1"]).client(of: request) == IPAddress(client))
  }

  @Test(arguments: ["", "/", "proxy", "10.0.0.0/", "10.0.0.0/33", "10.0.0.0/-1", "::/129", "10.0.0.0/8/8"])
  func aMalformedProxyIsRefused(text: String) {
    #expect(throws: TrustedProxies.Malformed.self) { try TrustedProxies([text]) }
  }

  @Test func oneIPv6NetworkIsOneClient() {
    #expect(IPAddress("2001:db8::1")?.client == IPAddress("2001:db8:0:ffff::2")?.client)
    #expect(IPAddress("2001:db8::1")?.client != IPAddress("2001:db8:1::1")?.client)
    #expect(IPAddress("192.0.2.1")?.client != IPAddress("192.0.2.2")?.client)
  }

  @Test(arguments: [(["127.0.0.1"], "192.0.2.1"), ([], "127.0.0.1")])
  func aResponderLearnsTheClientsIPAddress(proxies: [String], client: String) async throws {
    try await withServer(behind: TrustedProxies(proxies)) { request in
      Response(status: request.clientAddress == IPAddress(client) ? 204 : 500)
    } test: { server throws in
      #expect(try await RawClient(server).get("/", "X-Forwarded-For: 192.0.2.1\r\n").status == 204)
    }
  }
}
