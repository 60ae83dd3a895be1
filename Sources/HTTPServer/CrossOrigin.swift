/// Lets pages from the listed origins call a responder (CORS). With none listed, it changes nothing.
///
/// Credentials are never allowed: such a page signs its calls with a token, and cannot ride on a cookie.
package struct CrossOrigin<Base: Responder>: Responder {
  private let origins: AllowedOrigins
  private let base: Base

  package init(allowing origins: AllowedOrigins, toCall base: Base) {
    self.origins = origins
    self.base = base
  }

  package func respond(to request: Request) async -> Response {
    guard !origins.isEmpty else { return await base.respond(to: request) }
    guard request.method == .options, let origin = origins.permission(for: request),
      let method = request.headers["access-control-request-method"]
    else { return share(await base.respond(to: request), with: request) }

    var headers: Headers = [
      "access-control-allow-origin": origin, "access-control-allow-methods": method,
      "access-control-max-age": "7200",
      "vary": "origin, access-control-request-method, access-control-request-headers",
    ]
    headers["access-control-allow-headers"] = request.headers["access-control-request-headers"]
    return Response(status: 204, headers: headers)
  }

  package func respond(to request: Request, refusal: Refusal) -> Response {
    let response = base.respond(to: request, refusal: refusal)
    return origins.isEmpty ? response : share(response, with: request)
  }

  package func streamsBody(of request: Request) -> Bool { base.streamsBody(of: request) }

  package func skipsTurn(_ request: Request) -> Bool { base.skipsTurn(request) }

  private func share(_ response: consuming Response, with request: Request) -> Response {
    response.headers.add("vary", "origin")
    if let origin = origins.permission(for: request) {
      response.headers["access-control-allow-origin"] = origin
      response.headers["access-control-expose-headers"] = "*"
    }
    return response
  }
}

/// Origins such as `https://app.example.org`, or `*` for all.
package struct AllowedOrigins: Sendable {
  package struct Malformed: Error, CustomStringConvertible {
    package let description: String
  }

  private var origins: Set<String> = []

  /// Brings each to the form in which browsers send it.
  package init(_ origins: [String]) throws(Malformed) {
    for written in origins {
      var origin = Substring(written.lowercased())
      if origin.hasSuffix("/") { origin.removeLast() }
      for (scheme, port) in [("http:", ":80"), ("https:", ":443")]
      where origin.hasPrefix(scheme) && origin.hasSuffix(port) {
        origin.removeLast(port.count)
      }
      let host = origin.drop { $0 != ":" }
      let isOrigin =
        host.count < origin.count && host.hasPrefix("://") && host.count > 3
        && host.utf8.dropFirst(3).allSatisfy { (0x21...0x7E).contains($0) && !"/?#*@,".utf8.contains($0) }
      guard isOrigin || origin == "*" else {
        throw Malformed(
          description: "'\(written)' is not an origin: write a scheme and a host, as in https://example.org")
      }
      self.origins.insert(String(origin))
    }
  }

  fileprivate var isEmpty: Bool { origins.isEmpty }

  fileprivate func permission(for request: Request) -> String? {
    guard let origin = request.headers["origin"] else { return nil }
    return origins.contains("*") ? "*" : origins.contains(origin) ? origin : nil
  }
}
