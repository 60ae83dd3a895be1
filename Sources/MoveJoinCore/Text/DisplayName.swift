/// What other people see of a person's name: "Ann S."
package func displayName(name: String, surname: String) -> String {
  let initial = surname.first.map { "\($0)." } ?? ""
  return name.isEmpty || initial.isEmpty ? name + initial : "\(name) \(initial)"
}
