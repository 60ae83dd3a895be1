/// On whose behalf a task uses the database. Each claimant gets only a share of it, so none can stop the rest.
package struct Claimant: Hashable, Sendable {
  /// Nil for work that no caller asked for, which takes no share.
  @TaskLocal package static var current: Claimant?

  /// Nil for someone who is not signed in. All of those on one network count as one claimant.
  package let account: Int64?
  /// What stands for their IP address. Nil where IP addresses are not told apart.
  package let network: UInt128?

  /// Nil if neither is known.
  package init?(account: Int64?, network: UInt128?) {
    guard account != nil || network != nil else { return nil }
    self.account = account
    self.network = network
  }

  /// An account has one share, from however many networks it calls.
  var person: Claimant? { account == nil ? self : Claimant(account: account, network: nil) }
}
