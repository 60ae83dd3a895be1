/// What other people see of a person's name: "Ann S."
///
/// It trims both parts itself, because names that an earlier release stored may have invisible ends.
package func displayName(name: String, surname: String) -> String {
  let initial = surname.trimmed.first.map { String($0).trimmed + "." } ?? ""
  return [name.trimmed, initial].filter { !$0.isEmpty }.joined(separator: " ")
}
