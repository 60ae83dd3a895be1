import EventLoop
import HTTPServer
import Postgres

/// Counts and times what a responder answers, and serves the figures at /metrics.
struct Monitor<Base: Responder>: Responder {
  let base: Base
  let metrics: Metrics
  let replyTime: Duration
  /// Gets a line for each request. That costs a write, so it is the operator's choice.
  let accessLog: Log?

  func respond(to request: Request) async -> Response {
    if request.path.count == 1, request.path[0] == "metrics", request.method == .get {
      // Anyone who can reach it can ask, so all scrapes have one share of the database, as an account that no one has.
      let scraper = Claimant(account: 0, network: nil)
      let page = await Claimant.$current.withValue(scraper) { await metrics.scrape() }
      return Response(
        status: 200, headers: ["content-type": Exposition.mediaType, "cache-control": "no-store"],
        body: Array(page.utf8))
    }
    let tally = metrics.tally
    let start = EventLoop.current?.now ?? .now
    tally.withLock { $0.inProgress += 1 }
    var response = await base.respond(to: request)
    tally.withLock { $0.inProgress -= 1 }
    let duration = ContinuousClock.now - start
    // One that ran out of time was counted when it was refused.
    if duration < replyTime || !Task.isCancelled {
      record(&response, to: request, taking: duration, in: tally)
    }
    return response
  }

  func respond(to request: Request, refusal: Refusal) -> Response {
    var response = base.respond(to: request, refusal: refusal)
    record(&response, to: request, taking: refusal == .overdue ? replyTime : .zero, in: metrics.tally)
    return response
  }

  func streamsBody(of request: Request) -> Bool { base.streamsBody(of: request) }

  func skipsTurn(_ request: Request) -> Bool { request.path == ["metrics"] || base.skipsTurn(request) }

  private func record(
    _ response: inout Response, to request: Request, taking duration: Duration, in tally: Locked<Tally>
  ) {
    let route = response.route.isEmpty ? "other" : response.route
    let status = response.effectiveStatus
    tally.withLock { $0.routes[route, default: Tally.Route()].add(status: status, taking: duration) }
    if status >= 400 || accessLog != nil { response.headers.add("x-request-id", request.id) }
    accessLog?.info(
      "request",
      [
        "request_id": request.id, "route": route, "status": "\(status)",
        "duration_ms": "\((duration / .microseconds(1)).rounded() / 1000)",
      ])
  }
}
