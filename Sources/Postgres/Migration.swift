/// One numbered change to the schema, and its undoing.
package struct Migration: Sendable {
  package let version: Int32
  /// The files' common stem: "0003_accounts".
  package let name: String
  let up: String
  let down: String

  package init(version: Int32, name: String, up: String, down: String) {
    self.version = version
    self.name = name
    self.up = up
    self.down = down
  }

  /// Pairs files named like `0003_accounts.up.sql` and `0003_accounts.down.sql`, in order.
  package static func all(in files: [String: String]) throws(MigrationError) -> [Migration] {
    let names = Set(files.keys.map { String($0.prefix { $0 != "." }) }).sorted()
    var migrations: [Migration] = []
    for (version, name) in zip(Int32(1)..., names) {
      guard Int32(name.prefix(while: \.isNumber)) == version, let up = files["\(name).up.sql"],
        let down = files["\(name).down.sql"]
      else {
        throw MigrationError("\(name) should be number \(version), with an .up.sql and a .down.sql file")
      }
      migrations.append(Migration(version: version, name: name, up: up, down: down))
    }
    return migrations
  }

  /// The tables that it creates.
  package var tables: [String] {
    up.matches(of: /CREATE (?:UNLOGGED )?TABLE (\w+) \(/).map { String($0.1) }
  }

  /// Whether undoing it can lose anything.
  package var dropsData: Bool {
    ["DROP TABLE", "DROP COLUMN", "DELETE FROM", "TRUNCATE"].contains { down.uppercased().contains($0) }
  }
}

package struct MigrationError: Error, CustomStringConvertible {
  package let description: String
  init(_ description: String) { self.description = description }
}
