import HTTPServer
import MoveJoinCore
import Postgres

/// Who is calling, whatever the protocol.
struct Caller: Sendable {
  var language: Language
  /// Nil for a visitor.
  var user: SignedInUser?
  /// Known only while rate limits are on.
  var ipAddress: IPAddress?

  /// Does `work` within this caller's share of the database, and of the other things that `Claimant` divides.
  func claiming<Value>(_ work: () async throws -> Value) async rethrows -> Value {
    guard let claimant = Claimant(account: user?.id, network: ipAddress?.client) else {
      return try await work()
    }
    return try await Claimant.$current.withValue(claimant, operation: work)
  }
}

/// A caller whose session has been checked.
struct SignedInUser: Sendable {
  let id: Int64
  let tokenHash: Bytes
  let signedInAt: Instant
  /// The one that the request asks for or, failing that, their profile's.
  var language: Language
}

extension Secret {
  /// What the database keeps of a token.
  static func hash(_ text: String) -> Bytes { Bytes(digest(of: Array(text.utf8))) }
}
