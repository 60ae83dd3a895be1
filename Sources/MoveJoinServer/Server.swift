package import EventLoop
package import HTTPServer
package import MoveJoinCore
package import MoveJoinDelivery
import MoveJoinModels
package import Postgres
import RPC

/// A running MoveJoin. All its state is in the database, so any number can serve the same one.
package final class Server: Sendable {
  package struct Configuration: Sendable {
    package var host = "127.0.0.1"
    package var port = 1234
    package var database: Database.Settings
    let origins: AllowedOrigins
    package var shortestPassword = 8
    package var limitsRates = true
    package var trustedProxies = TrustedProxies()
    package var logsRequests = false
    /// Nil means the address served.
    package var publicURL: PublicURL?
    package var contact: OperatorAddress?
    package var wordFilter = WordFilter()
    /// Nil leaves mail in the outbox.
    package var mailRoute: MailRoute?
    package var mailSender: OperatorAddress?
    var watchPace = WatchPace()
    /// Nil leaves the web app without a map.
    package var tiles: MapTiles?
    package var clock = Clock()
    package var log = Log.standardError

    package init(databaseURL: String, allowingOrigins origins: [String] = []) throws {
      database = Database.Settings(url: databaseURL)
      self.origins = try AllowedOrigins(origins)
    }
  }

  private let database: Database
  private let http: HTTPServer
  private let chores: Background
  private let background: Task<Void, Never>
  private let polling: Task<Void, Never>

  package var port: Int { http.port }

  package init(_ configuration: Configuration, loops: [EventLoop]) async throws {
    let (clock, log) = (configuration.clock, configuration.log)
    let database = Database(configuration.database, loops: loops)
    let passwords = try Passwords(shortest: configuration.shortestPassword)
    let sessions = Sessions(database: database, clock: clock)
    let limits = RateLimits(isOn: configuration.limitsRates, clock: clock)
    let guesses = Guesses(isOn: configuration.limitsRates, database: database, clock: clock)
    let watchers = Watchers(database: database, clock: clock, log: log, pace: configuration.watchPace)
    let metrics = Metrics(loops: loops, database: database, clock: clock, watchers: watchers)
    let cookie = SessionCookie(publicURL: configuration.publicURL)
    let doorkeeper = Doorkeeper(
      sessions: sessions, cookie: cookie, limits: limits, metrics: metrics, log: log)

    let links = Links(
      under: configuration.publicURL ?? PublicURL(host: configuration.host, port: configuration.port))
    let wordFilter = configuration.wordFilter
    chores = try Background(configuration, database: database, links: links)

    let web = WebApp(configuration, doorkeeper: doorkeeper, database: database, links: links)
    let info = ServerInfo(
      contactEmail: configuration.contact?.text ?? "",
      minPasswordLength: Int32(clamping: configuration.shortestPassword), tileURL: web.tiles?.url ?? "",
      tileAttribution: web.tiles?.attribution ?? "")
    let catalog = Catalog(database: database, info: info)
    let accounts = Accounts(
      database: database, clock: clock, sessions: sessions, passwords: passwords, guesses: guesses,
      links: links,
      wordFilter: wordFilter)
    let organising = Organising(database: database, clock: clock, wordFilter: wordFilter, watchers: watchers)
    let rosters = Rosters(database: database, clock: clock)
    let inbox = Inbox(database: database)
    var rpc = Router(gateway: doorkeeper)
    catalog.register(in: &rpc)
    accounts.register(in: &rpc)
    organising.register(in: &rpc)
    rosters.register(in: &rpc)
    inbox.register(in: &rpc)
    Commenting(database: database, clock: clock, wordFilter: wordFilter).register(in: &rpc)
    Safety(database: database, clock: clock).register(in: &rpc)
    rpc.addHealth { await Schema.isServable(database) }
    rpc.addReflection(describing: MoveJoinSchema.files)
    let plain = PlainRouter(
      routes: plainRoutes(catalog, accounts, organising, rosters) + unsubscribeRoutes(inbox, links)
        + Calendars(database: database, clock: clock, links: links).routes, doorkeeper: doorkeeper)
    let frontDoor = FrontDoor(rpc: rpc, plain: plain, web: web, database: database)

    var httpLimits = Limits()
    httpLimits.sharesByIPAddress = configuration.limitsRates

    self.database = database
    http = try await HTTPServer(
      host: configuration.host, port: configuration.port, loops: loops, limits: httpLimits,
      trustedProxies: configuration.trustedProxies,
      responder: Monitor(
        base: CrossOrigin(allowing: configuration.origins, toCall: frontDoor), metrics: metrics,
        replyTime: httpLimits.replyTime, accessLog: configuration.logsRequests ? log : nil))
    links.move(to: configuration.publicURL ?? PublicURL(host: configuration.host, port: http.port))
    background = Task.detached(executorPreference: loops.last) { [chores] in await chores.runUntilCancelled()
    }
    polling = Task.detached(executorPreference: loops.first) { await watchers.runUntilCancelled() }
  }

  /// Does now what the server does twice a second.
  package func runDueJobs() async throws { try await chores.runDue() }

  /// Does now what the server does every ten minutes.
  package func sweep() async throws { try await chores.sweep() }

  /// Takes no more requests, and finishes those in flight.
  package func shutDown(grace: Duration = .seconds(20)) async {
    background.cancel()
    polling.cancel()
    await http.shutDown(grace: grace)
    await background.value
    await polling.value
    await database.close()
  }
}
