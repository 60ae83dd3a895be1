/// A misspelt variable would otherwise leave its setting at the default without a word.
///
/// It is only a warning, since Kubernetes and Docker make up such variables for a service named movejoin.
func warnOfUnknownVariables(in environment: [String: String], among flags: [Flag]) {
  let known = flags.map(\.variable)
  for name in environment.keys.sorted() where !known.contains(name) {
    let spelling = name.uppercased()
    guard spelling.replacing("_", with: "").hasPrefix("MOVEJOIN") else { continue }
    func distance(to variable: String) -> Int { spelling.difference(from: variable).count }
    let closest = known.filter { distance(to: $0) <= 3 }.min { distance(to: $0) < distance(to: $1) }
    let hint = closest.map { " Did you mean \($0)?" } ?? ""
    complain("movejoin: warning: \(name) is not a setting, and is ignored.\(hint)")
  }
}
