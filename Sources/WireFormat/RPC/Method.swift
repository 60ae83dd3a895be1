/// What repeating a call does: the schema's `idempotency_level`.
public enum Idempotency: Sendable, Hashable {
  /// A second call may have a second effect.
  case unknown
  /// A second call changes nothing more, so a retry is safe.
  case idempotent
  /// The call only reads.
  case noSideEffects
}

/// A call that takes one message and answers with one.
public struct Method<Request: Message, Response: Message>: Sendable, Hashable {
  /// The service's full name: "movejoin.v1.RosterService".
  public let service: String
  /// The name within the service: "JoinActivity".
  public let name: String
  /// The HTTP path: "/movejoin.v1.RosterService/JoinActivity".
  public let path: String
  public let idempotency: Idempotency

  public init(service: String, name: String, idempotency: Idempotency = .unknown) {
    (self.service, self.name, self.idempotency) = (service, name, idempotency)
    path = "/\(service)/\(name)"
  }
}

/// A call that takes one message and answers with a stream of them.
public struct StreamingMethod<Request: Message, Response: Message>: Sendable, Hashable {
  /// The service's full name: "movejoin.v1.ActivityService".
  public let service: String
  /// The name within the service: "WatchActivity".
  public let name: String
  /// The HTTP path: "/movejoin.v1.ActivityService/WatchActivity".
  public let path: String
  public let idempotency: Idempotency

  public init(service: String, name: String, idempotency: Idempotency = .unknown) {
    (self.service, self.name, self.idempotency) = (service, name, idempotency)
    path = "/\(service)/\(name)"
  }
}
