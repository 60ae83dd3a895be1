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

  /// Nil where there is no map.
  let tiles: MapTiles?
  private let files = WebFiles()
  private let securityHeaders: Headers
  private let doorkeeper: Doorkeeper
  private let database: Database
  private let clock: Clock
  private let links: Links

  init(_ configuration: Server.Configuration, doorkeeper: Doorkeeper, database: Database, links: Links) {
    if configuration.tiles != nil, !files.hasLeaflet {
      configuration.log.warning("the map is off", ["cause": "install libjs-leaflet, or give --tile-url off"])
    }
    tiles = files.hasLeaflet ? configuration.tiles : nil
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
    (self.doorkeeper, self.database, self.links, clock) = (doorkeeper, database, links, configuration.clock)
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

    var page = WebPage(in: Language(acceptedBy: request) ?? .english)
    var url = "\(links.origin)/\(exists ? path.first ?? "" : "")"
    if let activityID {
      url = links.activity(activityID)
      if let activity = try? await preview(of: activityID, for: request, in: page.language) {
        page.describe(activity)
        if activity.inviteOnly { url += "?invite_code=\(request.query("invite_code") ?? "")" }
      }
    }
    let hasCookie = doorkeeper.cookie.token(in: request) != nil
    let html = page.html(
      from: files.template,
      with: [
        "url": url, "origin": links.origin, "files": files.folder, "session": "\(hasCookie)",
        "languages": files.languages,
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

  /// What a guest may see. If this fails, the page goes without: the app asks for itself, and says what is wrong.
  private func preview(of id: Int64, for request: Request, in language: Language) async throws -> Activity {
    _ = try doorkeeper.limits.admit(request)
    return try await Viewer(language: language).activity(
      id, inviteCode: request.query("invite_code") ?? "", at: clock.now, in: database)
  }
}
