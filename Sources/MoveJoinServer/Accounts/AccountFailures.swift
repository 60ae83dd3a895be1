import MoveJoinCore

extension Failure {
  static let noSession = Failure(
    .unauthenticated, "NO_SESSION",
    "There is no session. Sign in, and send the token as Authorization: Bearer TOKEN.")
  static let badCredentials = Failure(
    .unauthenticated, "BAD_CREDENTIALS", "The address or the password is wrong.")
  static let emailTaken = Failure(
    .alreadyExists, "EMAIL_TAKEN", "This address already has an account. Sign in instead.", field: "email")
  static let newEmailTaken = Failure(
    .alreadyExists, "EMAIL_TAKEN", "This address belongs to another account.", field: "new_email")
  static let accountSuspended = Failure(
    .permissionDenied, "ACCOUNT_SUSPENDED", "The operator has suspended this account.")
  static let badLink = Failure(
    .invalidArgument, "BAD_LINK", "The link is wrong, has expired or has been used. Ask for a new one.",
    field: "token")
  static let notYou = Failure(.permissionDenied, "NOT_YOU", "That is someone else's user id. Send your own.")
  static let passwordNeeded = Failure(
    .permissionDenied, "PASSWORD_NEEDED", "Send your password, or sign in again first.", field: "password")
  static let wrongPassword = Failure(.permissionDenied, "WRONG_PASSWORD", "The password is wrong.")
}
