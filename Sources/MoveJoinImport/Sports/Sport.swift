import MoveJoinCore

enum SportColumn: String, Column {
  case name, code
  case ukrainianName = "name_uk"

  var aliases: [String] { self == .name ? ["sport", "activitytypename"] : [] }
}

/// A sport, from a file or from the database. What is empty was not given.
struct Sport: Equatable {
  var code: String
  var name: String
  var ukrainianName: String

  /// A code, where there is one, says which sport is meant, so that it can be renamed.
  func index(in sports: [Sport]) -> Int? {
    let key = name.nameKey
    let madeCode = self.madeCode
    return sports.firstIndex { $0.code == code }
      ?? sports.firstIndex { $0.name.nameKey == key || $0.ukrainianName.nameKey == key }
      ?? sports.firstIndex { $0.code == madeCode }
  }

  var madeCode: String { code.isEmpty ? name.nameKey.replacing(" ", with: "_") : code }

  /// A code never changes: apps choose icons by it.
  mutating func update(from row: Sport) {
    if row.code == code || row.name.nameKey == name.nameKey { name = row.name }
    if !row.ukrainianName.isEmpty { ukrainianName = row.ukrainianName }
  }
}

extension Sport {
  init(_ cell: (SportColumn) -> String) throws(Failure) {
    code = try cell(.code).checked(as: "code", length: 0...200).nameKey.replacing(" ", with: "_")
    name = try cell(.name).checkedName(as: "name")
    ukrainianName = try cell(.ukrainianName).checkedText(as: "name_uk")
  }
}
