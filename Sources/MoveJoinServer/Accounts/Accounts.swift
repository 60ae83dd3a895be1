import MoveJoinCore
import MoveJoinModels
import Postgres

struct Accounts: AccountServiceHandler {
  /// A password is checked outside any transaction, as that is slow. The epoch shows whether it still holds.
  struct Credentials {
    static let columns: SQL = "password_hash, session_epoch, \(sql: User.columns)"

    let passwordHash: String
    let epoch: Int32
    let user: User

    init(row: inout Row) throws {
      (passwordHash, epoch, user) = try (row.next(), row.next(), User(row: &row))
    }

    func lockIfUnchanged(in transaction: Transaction, else failure: Failure) {
      transaction.require(
        "SELECT FROM users WHERE user_id = \(user.userID) AND session_epoch = \(epoch) FOR NO KEY UPDATE",
        else: failure)
    }
  }

  let database: Database
  let clock: Clock
  let sessions: Sessions
  let passwords: Passwords
  let guesses: Guesses
  let links: Links
  let wordFilter: WordFilter

  func signUp(_ request: SignUpRequest, context caller: Caller) async throws -> Session {
    guard let typed = request.user else {
      throw Failure.invalid("user", "is needed, with an email and a password")
    }
    let email = try EmailAddress(typed.email)
    let fields = try ProfileField.chosen(by: nil) { $0.isSet(in: typed) }
    let profile = try User(language: caller.language.rawValue).taking(
      fields, from: typed, allowedBy: wordFilter)
    let hash = try await passwords.hash(typed.password)
    return try await database.transaction { transaction in
      if profile.cityID != 0 { transaction.requireCity(profile.cityID) }
      let created = try await transaction.query(
        """
        INSERT INTO users (email, email_key, password_hash, name, surname, display_name, city_id, language, created_at)
        VALUES (
          \(email.text), \(email.key), \(hash), \(profile.name), \(profile.surname), \(profile.displayName),
          (SELECT city_id FROM cities WHERE city_id = \(profile.cityID)), \(profile.language), \(clock.now))
        ON CONFLICT (email_key) DO NOTHING RETURNING \(sql: User.columns)
        """)
      guard let user = try created.first(User.init) else { throw Failure.emailTaken }
      transaction.queue(.verify, for: user.userID, at: clock.now)
      return sessions.open(for: user, in: transaction)
    }
  }

  func signIn(_ request: SignInRequest, context caller: Caller) async throws -> Session {
    let key = (try? EmailAddress(request.email))?.key
    let found = try await database.read(
      "SELECT \(sql: Credentials.columns) FROM users WHERE email_key = \(key)"
    )
    .first(Credentials.init)
    let isRight = try await guesses.count(for: key, from: caller.address) {
      try await passwords.verify(request.password, against: found?.passwordHash)
    }
    guard isRight, let found else { throw Failure.badCredentials }
    return try await database.transaction { transaction in
      found.lockIfUnchanged(in: transaction, else: .badCredentials)
      transaction.require(
        "SELECT FROM users WHERE user_id = \(found.user.userID) AND suspended_at IS NULL",
        else: Failure.accountSuspended)
      try await transaction.flush()
      return sessions.open(for: found.user, in: transaction)
    }
  }

  func signOut(_ request: SignOutRequest, context caller: Caller) async throws -> SignOutResponse {
    let member = try caller.signedIn()
    if request.everywhere {
      try await database.transaction { Sessions.endAll(of: member.userID, in: $0) }
    } else {
      try await database.query("DELETE FROM sessions WHERE token_hash = \(member.tokenHash)")
    }
    return SignOutResponse()
  }

  func getProfile(_: GetProfileRequest, context caller: Caller) async throws -> User {
    try await credentials(of: caller.signedIn()).user
  }

  func updateProfile(_ request: UpdateProfileRequest, context caller: Caller) async throws -> User {
    let member = try caller.signedIn()
    let typed = request.user ?? User()
    guard typed.userID == 0 || typed.userID == member.userID else { throw Failure.notYou }
    let fields = try ProfileField.chosen(by: request.updateMask) { $0.isSet(in: typed) }
    return try await database.transaction { transaction in
      if fields.contains(.city), typed.cityID != 0 { transaction.requireCity(typed.cityID) }
      let stored = try await transaction.query(
        "SELECT \(sql: User.columns) FROM users WHERE user_id = \(member.userID) FOR NO KEY UPDATE")
      guard let user = try stored.first(User.init)?.taking(fields, from: typed, allowedBy: wordFilter) else {
        throw Failure.noSession
      }
      transaction.enqueue(
        """
        UPDATE users SET
          name = \(user.name), surname = \(user.surname), display_name = \(user.displayName),
          city_id = nullif(\(user.cityID), 0), language = \(user.language)
        WHERE user_id = \(user.userID)
        """)
      return user
    }
  }

  func changePassword(_ request: ChangePasswordRequest, context caller: Caller) async throws -> Session {
    let found = try await credentials(of: caller.signedIn())
    guard try await passwords.verify(request.oldPassword, against: found.passwordHash) else {
      throw Failure.wrongPassword
    }
    let hash = try await passwords.hash(request.newPassword, field: "new_password")
    return try await database.transaction { transaction in
      found.lockIfUnchanged(in: transaction, else: .noSession)
      try await transaction.query(
        "UPDATE users SET password_hash = \(hash) WHERE user_id = \(found.user.userID)")
      transaction.withdrawLinks(of: found.user.userID)
      Sessions.endAll(of: found.user.userID, in: transaction)
      return sessions.open(for: found.user, in: transaction)
    }
  }

  func deleteAccount(_ request: DeleteAccountRequest, context caller: Caller) async throws
    -> DeleteAccountResponse
  {
    let member = try caller.signedIn()
    let found = try await credentials(of: member)
    if request.password.isEmpty {
      guard clock.now - member.signedInAt <= .minutes(15) else { throw Failure.passwordNeeded }
    } else if try await !passwords.verify(request.password, against: found.passwordHash) {
      throw Failure.wrongPassword
    }
    try await database.transaction { transaction in
      found.lockIfUnchanged(in: transaction, else: .noSession)
      try await transaction.deleteAccount(member.userID, clock: clock)
    }
    return DeleteAccountResponse()
  }

  func credentials(of member: Member) async throws -> Credentials {
    let rows = try await database.read(
      """
      SELECT \(sql: Credentials.columns) FROM users
      WHERE user_id = (SELECT user_id FROM sessions WHERE token_hash = \(member.tokenHash))
      """)
    guard let found = try rows.first(Credentials.init) else { throw Failure.noSession }
    return found
  }
}
