/// What a loop has answered.
struct Tally {
  struct Route {
    /// The histogram's upper bounds.
    static let bounds: [Duration] = [1, 2, 5, 10, 25, 50, 100, 250, 500, 1000, 2500, 5000, 10_000].map {
      .milliseconds($0)
    }

    /// A route has only a few.
    private(set) var statuses: [(status: Int, count: Int)] = []
    /// One for each bound, and one for the rest. Unlike Prometheus's, they are not cumulative.
    private(set) var buckets = [Int](repeating: 0, count: bounds.count + 1)
    private(set) var time = Duration.zero

    mutating func add(status: Int, taking duration: Duration) {
      add(1, to: status)
      buckets[Self.bounds.firstIndex { duration <= $0 } ?? Self.bounds.count] += 1
      time += duration
    }

    mutating func add(_ other: Route) {
      for (status, count) in other.statuses { add(count, to: status) }
      buckets = zip(buckets, other.buckets).map(+)
      time += other.time
    }

    private mutating func add(_ count: Int, to status: Int) {
      guard let index = statuses.firstIndex(where: { $0.status == status }) else {
        return statuses.append((status, count))
      }
      statuses[index].count += count
    }
  }

  var routes: [String: Route] = [:]
  /// By reason.
  var failures: [String: Int] = [:]
  var inProgress = 0

  mutating func add(_ other: Tally) {
    for (name, route) in other.routes { routes[name, default: Route()].add(route) }
    failures.merge(other.failures, uniquingKeysWith: +)
    inProgress += other.inProgress
  }
}
