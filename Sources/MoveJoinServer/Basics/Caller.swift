import HTTPServer
import MoveJoinCore
import Postgres

/// Who is calling, whatever the protocol.
struct Caller: Sendable {
  var language: Language
  /// Nil for a guest.
  var member: Member?
  /// Known only while rate limits are on.
  var address = IPAddress.unknown
  /// Set for a call from the web app.
  var cookieJar: CookieJar?

  func signedIn() throws(Failure) -> Member {
    guard let member else { throw .noSession }
    return member
  }
}

/// A caller whose session has been checked.
struct Member: Sendable {
  let userID: Int64
  let tokenHash: Bytes
  let signedInAt: Instant
}

extension Transaction {
  enum UserLock {
    /// For a place on a roster: keeps the account from being deleted meanwhile.
    case shared
    /// For the account and what it organises, its series included: one such change at a time.
    case exclusive
  }

  /// Locks come in one order: the user, then activities by id. Neither kind blocks a foreign key's check.
  func lock(_ member: Member, _ kind: UserLock) {
    require(
      "SELECT FROM users WHERE user_id = \(member.userID) AND suspended_at IS NULL FOR \(sql: kind == .shared ? "SHARE" : "NO KEY UPDATE")",
      else: Failure.noSession)
  }
}
