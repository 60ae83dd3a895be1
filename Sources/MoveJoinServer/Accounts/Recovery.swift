import MoveJoinCore
import MoveJoinModels
import Postgres

/// What proves, by a mailed link, that someone reads an address: verifying it, changing it, and a new password.
extension Accounts {
  func sendVerification(_: SendVerificationRequest, context caller: Caller) async throws
    -> SendVerificationResponse
  {
    let member = try caller.signedIn()
    try await database.transaction { transaction in
      transaction.lock(member, .exclusive)
      let unverified = try await transaction.query(
        "SELECT FROM users WHERE user_id = \(member.userID) AND NOT email_verified")
      if !unverified.isEmpty { transaction.queue(.verify, for: member.userID, at: clock.now) }
    }
    return SendVerificationResponse()
  }

  func changeEmail(_ request: ChangeEmailRequest, context caller: Caller) async throws -> ChangeEmailResponse
  {
    let found = try await credentials(of: caller.signedIn())
    let address = try EmailAddress(request.newEmail, field: "new_email")
    guard try await passwords.verify(request.password, against: found.passwordHash) else {
      throw Failure.wrongPassword
    }
    let userID = found.user.userID
    try await database.transaction { transaction in
      found.lockIfUnchanged(in: transaction, else: .noSession)
      transaction.require(
        "SELECT WHERE NOT EXISTS (SELECT FROM users WHERE email_key = \(address.key) AND user_id <> \(userID))",
        else: Failure.newEmailTaken)
      try await transaction.flush()
      transaction.withdrawLinks(of: userID, [.changeAddress])
      transaction.queue(.changeAddress, for: userID, to: address.text, at: clock.now)
    }
    return ChangeEmailResponse()
  }

  func verifyEmail(_ request: VerifyEmailRequest, context _: Caller) async throws -> VerifyEmailResponse {
    do {
      return try await database.transaction { transaction in
        let (user, newAddress) = try await redeem(request.token, [.verify, .changeAddress], in: transaction)
        guard let address = try newAddress.map({ try EmailAddress($0) }) else {
          transaction.withdrawLinks(of: user.userID, [.verify])
          transaction.markVerified(user.userID)
          return VerifyEmailResponse(email: user.email)
        }
        // Whoever reads the former address keeps no hold on the account.
        transaction.withdrawLinks(of: user.userID)
        try await Guesses.forget(user.userID, in: transaction)
        transaction.enqueue(
          """
          UPDATE users SET
            email = \(address.text), email_key = \(address.key), email_verified = true,
            unsubscribe_token = \(Secret.generate())
          WHERE user_id = \(user.userID)
          """)
        if user.emailVerified, try address.key != EmailAddress(user.email).key {
          transaction.queue(.addressChanged, for: user.userID, to: user.email, at: clock.now)
        }
        return VerifyEmailResponse(email: address.text)
      }
    } catch let error as DatabaseError where error.constraint == "users_email_key_key" {
      throw Failure.newEmailTaken
    }
  }

  /// It writes one job whether or not there is an account, so not even its time tells which.
  func requestPasswordReset(_ request: RequestPasswordResetRequest, context _: Caller) async throws
    -> RequestPasswordResetResponse
  {
    let key = try EmailAddress(request.email).key
    try await database.transaction { transaction in
      let userID: Int64 = try await transaction.query(
        "SELECT coalesce((SELECT user_id FROM users WHERE email_key = \(key)), 0)"
      ).value()
      transaction.schedule(.mailReset, for: userID, at: clock.now)
    }
    return RequestPasswordResetResponse()
  }

  func resetPassword(_ request: ResetPasswordRequest, context _: Caller) async throws -> Session {
    let hash = try await passwords.hash(request.newPassword, field: "new_password")
    return try await database.transaction { transaction in
      var user = try await redeem(request.token, [.reset], in: transaction).user
      // Someone else may have had the account, and its feed would go on showing them where its owner goes.
      transaction.enqueue(
        "UPDATE users SET password_hash = \(hash), feed_token = NULL WHERE user_id = \(user.userID)")
      transaction.withdrawLinks(of: user.userID)
      transaction.markVerified(user.userID)
      user.emailVerified = true
      try await Guesses.forget(user.userID, in: transaction)
      Sessions.endAll(of: user.userID, in: transaction)
      return sessions.open(for: user, in: transaction)
    }
  }

  /// Locks the user whose link this is. The caller withdraws it, so whoever gets the lock next finds it gone.
  private func redeem(_ token: String, _ kinds: [MailKind], in transaction: Transaction) async throws -> (
    user: User, newAddress: String?
  ) {
    let link: SQL = """
      FROM link_tokens JOIN mail USING (mail_id)
      WHERE token_hash = \(Secret.hash(token)) AND expires_at > \(clock.now) AND kind = ANY(\(kinds.map(\.rawValue)))
      """
    let user = try await transaction.query(
      "SELECT \(sql: User.columns) FROM users WHERE user_id = (SELECT user_id \(sql: link)) FOR NO KEY UPDATE"
    ).first(User.init)
    let mail = try await transaction.query("SELECT address \(sql: link)").map {
      try $0.nextOrNil(String.self)
    }
    guard let user, let address = mail.first else { throw Failure.badLink }
    return (user, address)
  }
}

extension Transaction {
  fileprivate func markVerified(_ userID: Int64) {
    enqueue(
      """
      UPDATE users SET email_verified = true, unsubscribe_token = \(Secret.generate())
      WHERE user_id = \(userID) AND NOT email_verified
      """)
  }
}

extension Job {
  /// Strangers can ask for it, so an account gets at most five an hour. Their links all work for that hour.
  static let mailReset = Job("mail_reset") { userID, transaction, clock in
    let user = try await transaction.query(
      "SELECT FROM users WHERE user_id = \(userID) AND suspended_at IS NULL FOR NO KEY UPDATE")
    let recent = try await transaction.query(
      """
      SELECT FROM mail
      WHERE user_id = \(userID) AND notice_kind IS NULL AND kind = \(MailKind.reset.rawValue)
        AND created_at > \(clock.now - .minutes(60))
      """)
    if !user.isEmpty, recent.count < 5 { transaction.queue(.reset, for: userID, at: clock.now) }
  }
}
