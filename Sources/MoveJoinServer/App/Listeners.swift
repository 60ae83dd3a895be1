package import MoveJoinCore
package import Postgres

extension Store {
  /// With everything that listens to events, and every channel that hears of notices.
  convenience init(_ database: Database, clock: Clock, log: Log) {
    self.init(database: database, clock: clock, listeners: [NoticeWriter(outlets: [MailOutlet()])], log: log)
  }
}

extension Moderation {
  /// People are told of the operator's acts as of anyone else's.
  package init(_ database: Database, clock: Clock = Clock()) {
    self.init(store: Store(database, clock: clock, log: .standardError))
  }
}
