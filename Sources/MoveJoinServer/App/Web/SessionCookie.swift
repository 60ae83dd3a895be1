import EventLoop
import HTTPServer
import MoveJoinCore

/// A browser's session, where no script can read it and no other site can use it.
struct SessionCookie: Sendable {
  private let publicOrigin: String?
  private let name: String
  private let attributes: String

  init(publicURL: PublicURL?) {
    publicOrigin = publicURL?.origin
    let isSecure = publicOrigin?.hasPrefix("https:") == true
    // The prefix keeps a neighbouring subdomain from planting a cookie of its own.
    name = isSecure ? "__Host-movejoin" : "movejoin"
    attributes = "Path=/; HttpOnly; SameSite=Lax\(isSecure ? "; Secure" : "")"
  }

  /// Whoever sent the request, and whether or not the session still exists.
  func token(in request: Request) -> String? {
    for pair in (request.headers["cookie"] ?? "").utf8.split(separator: UInt8(ascii: ";")) {
      let text = pair.drop { $0 == UInt8(ascii: " ") }
      if text.starts(with: "\(name)=".utf8) { return String(Substring(text.dropFirst(name.utf8.count + 1))) }
    }
    return nil
  }

  /// Nil unless one of this server's own pages has sent the cookie, or asks for one.
  func jar(for request: Request) -> CookieJar? {
    let token = token(in: request)
    let wantsCookie = request.headers["movejoin-session"] == "cookie"
    guard token != nil || wantsCookie, isSameOrigin(request) else { return nil }
    return CookieJar(cookie: self, token: token, wantsCookie: wantsCookie)
  }

  /// SameSite alone would let in other ports and subdomains. A request that does not say where it is from is refused.
  private func isSameOrigin(_ request: Request) -> Bool {
    if let site = request.headers["sec-fetch-site"] { return site == "same-origin" }
    // Browsers send that header only over https and to loopback.
    guard let source = request.headers["origin"] ?? request.headers["referer"] else { return false }
    let byHost =
      publicOrigin?.hasPrefix("https:") == true ? nil : request.headers["host"].map { "http://\($0)" }
    return [publicOrigin, byHost].contains { origin in
      origin.map { source == $0 || source.hasPrefix("\($0)/") } ?? false
    }
  }

  fileprivate func header(value: String, lifetime: Duration) -> String {
    "\(name)=\(value); Max-Age=\(lifetime.components.seconds); \(attributes)"
  }
}

/// What one call does to the cookie.
final class CookieJar: Sendable {
  let token: String?
  /// Whether a session that the call opens goes into the cookie, and not into the reply.
  let wantsCookie: Bool
  private let cookie: SessionCookie
  private let change = Locked<String?>(nil)

  fileprivate init(cookie: SessionCookie, token: String?, wantsCookie: Bool) {
    self.cookie = cookie
    self.token = token
    self.wantsCookie = wantsCookie
  }

  /// For as long as browsers allow: it is the server that ends an idle session.
  func keep(_ token: String) { change.withLock { $0 = cookie.header(value: token, lifetime: .days(400)) } }

  func expire() { change.withLock { $0 = cookie.header(value: "", lifetime: .zero) } }

  func addChange(to headers: inout Headers) {
    guard let header = change.withLock({ $0 }) else { return }
    headers.add("set-cookie", header)
    headers["cache-control"] = "no-store"
  }
}
