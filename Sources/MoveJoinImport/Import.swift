package import Postgres

/// Loads reference data from a file: all of it or nothing, and a second time changes nothing.
package struct Import: Sendable {
  package struct Summary: Sendable, Equatable {
    package var added = 0
    package var updated = 0
    package var unchanged = 0
    /// Rows that repeat an earlier one.
    package var repeated = 0
    /// What the operator should check, each as a sentence.
    package var remarks: [String] = []
    package var ignoredColumns: [String] = []
  }

  let database: Database
  let text: [UInt8]
  let isDryRun: Bool
  let progress: @Sendable (_ done: Int, _ total: Int) -> Void

  /// `database` must have no statement timeout. `progress` hears how many rows have been written.
  package init(
    _ file: [UInt8], encoding: String? = nil, into database: Database, isDryRun: Bool = false,
    progress: @escaping @Sendable (_ done: Int, _ total: Int) -> Void = { _, _ in }
  ) throws(ImportError) {
    text = try file.decoded(from: encoding).withPlainLineBreaks()
    self.database = database
    self.isDryRun = isDryRun
    self.progress = progress
  }
}
