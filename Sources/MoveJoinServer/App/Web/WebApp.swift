import HTTPServer
import MoveJoinCore
import MoveJoinModels
import Postgres

/// Serves the web app: its files, and one page for all its screens.
struct WebApp: Sendable {
  /// web/main.js lists the same paths.
  private static let screens: Set = [
    "sign-in", "sign-up", "forgot", "reset", "verify", "unsubscribe", "activities", "add", "inbox", "profile",
    "settings",
  ]

  private let files: WebFiles
  private let securityHeaders: Headers
  private let gateway: APIGateway
  private let database: Database
  private let clock: Clock
  private let links: Links

  /// `tiles` is nil where there is no map.
  init(files: WebFiles, tiles: MapTiles?, gateway: APIGateway, database: Database, clock: Clock, links: Links)
  {
    self.files = files
    self.gateway = gateway
    self.database = database
    self.clock = clock
    self.links = links
    let policy = [
      "default-src 'none'", "script-src 'self'", "style-src 'self'", "connect-src 'self'",
      "manifest-src 'self'",
      // Leaflet stops a tile's download by giving it a blank data: picture.
      "img-src 'self'\(tiles.map { " data: \($0.source)" } ?? "")",
      "base-uri 'none'", "form-action 'none'", "frame-ancestors 'none'",
    ]
    securityHeaders = [
      "content-security-policy": policy.joined(separator: "; "), "x-content-type-options": "nosniff",
      "referrer-policy": "strict-origin-when-cross-origin", "cross-origin-opener-policy": "same-origin",
    ]
  }

  /// Nil for what is not the app's.
  func respond(to request: Request) async -> Response? {
    guard request.method == .get, request.path.first != "api" else { return nil }
    var response = request.path.first == "app" ? files.respond(to: request) : await page(for: request)
    response?.headers.add(contentsOf: securityHeaders)
    response?.route = "web"
    return response
  }

  private func page(for request: Request) async -> Response? {
    let path = request.path
    let isOfActivity = path.first == "activities" && (path.count == 2 || path.dropFirst(2) == ["edit"])
    let activityID = isOfActivity ? Int64(path[1]) : nil
    let exists = path.isEmpty || activityID != nil || (path.count == 1 && Self.screens.contains(path[0]))
    guard exists || request.headers.list("accept", accepts: "text/html") else { return nil }

    var page = WebPage(in: gateway.languages.accepted(by: request) ?? gateway.languages.english)
    var url = "\(links.origin)/\(exists ? path.first ?? "" : "")"
    if let activityID {
      url = links.activity(activityID)
      if let activity = try? await preview(of: activityID, for: request, in: page.language) {
        page.describe(activity)
        if activity.inviteCode != nil { url += "?invite_code=\(request.query("invite_code") ?? "")" }
      }
    }
    let hasCookie = gateway.cookie.token(in: request) != nil
    let html = page.html(
      from: files.template,
      with: [
        "url": url, "origin": links.origin, "files": files.folder, "session": "\(hasCookie)",
        "languages": gateway.languages.codes.joined(separator: ","),
      ])
    var response = Response(
      status: exists ? 200 : 404,
      headers: [
        "content-type": "text/html; charset=utf-8", "cache-control": "private, no-cache",
        "vary": "Accept-Language, Cookie",
      ], body: Array(html.utf8))
    let tag = fingerprint(response.body)
    response.compress(for: request)
    return response.validated(by: tag, for: request)
  }

  /// What a visitor may see. If this fails, the page goes without: the app asks for itself, and says what is wrong.
  private func preview(of id: Int64, for request: Request, in language: Language) async throws
    -> ActivityRecord
  {
    let visitor = Caller(language: language, ipAddress: try gateway.limits.admit(request))
    return try await visitor.claiming {
      try await visitor.viewer.require(
        .see, on: id, inviteCode: request.query("invite_code") ?? "", at: clock.now, in: database)
    }.record
  }
}
