import MoveJoinCore
import MoveJoinModels
import Postgres

enum ProfileField: String, EditableField {
  case name, surname, language
  case city = "city_id"

  func isSet(in user: User) -> Bool {
    switch self {
    case .name: !user.name.isEmpty
    case .surname: !user.surname.isEmpty
    case .language: !user.language.isEmpty
    case .city: user.cityID != 0
    }
  }
}

extension User {
  static let columns: SQL =
    "user_id, coalesce(city_id, 0), name, surname, email, language, email_verified, notice_mail_off"

  init(row: inout Row) throws {
    try self.init(
      userID: row.next(), cityID: row.next(), name: row.next(), surname: row.next(), email: row.next(),
      language: row.next(), emailVerified: row.next(), noticeMailOff: row.next())
  }

  /// What other people see: "Ann S."
  var displayName: String { MoveJoinCore.displayName(name: name, surname: surname) }

  /// Checks and copies the given fields.
  func taking(_ fields: Set<ProfileField>, from typed: User, allowedBy filter: WordFilter) throws(Failure)
    -> User
  {
    var user = self
    if fields.contains(.name) { user.name = try typed.name.checked(as: "name", length: 0...100) }
    if fields.contains(.surname) { user.surname = try typed.surname.checked(as: "surname", length: 0...100) }
    try filter.check([
      "name": fields.contains(.name) ? user.name : "",
      "surname": fields.contains(.surname) ? user.surname : "",
    ])
    if fields.contains(.city) { user.cityID = typed.cityID }
    if fields.contains(.language) {
      guard let chosen = typed.language.isEmpty ? .english : Language(rawValue: typed.language) else {
        throw .invalid("language", "must be en or uk")
      }
      user.language = chosen.rawValue
    }
    return user
  }
}
