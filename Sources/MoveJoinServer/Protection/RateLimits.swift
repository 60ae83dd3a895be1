import HTTPServer
import MoveJoinCore
import MoveJoinModels
import WireFormat

/// The limits that each instance keeps by itself, by address and by account.
struct RateLimits: Sendable {
  /// What a method uses up, besides a call.
  private static let rates: [String: (address: Rate?, account: [Rate])] = {
    let changes = MoveJoinSchema.methods.filter { $0.idempotency != .noSideEffects }
    var rates = [String: (address: Rate?, account: [Rate])](
      uniqueKeysWithValues: changes.map { ($0.path, (nil, [.changesByAccount])) })
    func charge(_ paths: String..., address: Rate? = nil, account: Rate? = nil) {
      for path in paths {
        let earlier = rates[path] ?? (nil, [])
        rates[path] = (address ?? earlier.address, earlier.account + [account].compactMap(\.self))
      }
    }
    charge(AccountService.signUp.path, address: .signUpsFromAddress)
    charge(AccountService.signIn.path, AccountService.resetPassword.path, address: .signInsFromAddress)
    charge(
      AccountService.requestPasswordReset.path, AccountService.sendVerification.path,
      AccountService.changeEmail.path,
      SafetyService.createReport.path, address: .mailFromAddress, account: .mailByAccount)
    charge(
      AccountService.changePassword.path, AccountService.deleteAccount.path, AccountService.changeEmail.path,
      account: .passwordChecksByAccount)
    charge(CommentService.postComment.path, account: .commentsByAccount)
    charge(AccountService.exportAccount.path, account: .exportsByAccount)
    return rates
  }()

  private let buckets: Buckets?
  private let clock: Clock

  init(isOn: Bool, clock: Clock) {
    buckets = isOn ? Buckets() : nil
    self.clock = clock
  }

  /// Comes before anything that costs the database. Returns the client's address.
  func admit(_ request: Request) throws(Failure) -> IPAddress {
    guard let buckets else { return .unknown }
    let address = request.clientAddress
    try buckets.use(.callsFromAddress, by: address.client, at: clock.now)
    return address
  }

  func admit(_ caller: Caller, to method: String) throws(Failure) {
    // Whoever has stolen a session must not be able to keep its owner from ending it.
    guard let buckets, method != AccountService.signOut.path else { return }
    let (rates, now) = (Self.rates[method], clock.now)
    if let userID = caller.member?.userID {
      try buckets.use(.callsByAccount, by: userID, at: now)
      for rate in rates?.account ?? [] { try buckets.use(rate, by: userID, at: now) }
    }
    if let rate = rates?.address { try buckets.use(rate, by: caller.address.client, at: now) }
  }
}
