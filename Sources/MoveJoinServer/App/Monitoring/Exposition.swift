/// A page in Prometheus's text format. Labels are the program's own words, which need no escaping.
struct Exposition {
  enum Kind { case counter, gauge, histogram }

  static let mediaType = "text/plain; version=0.0.4; charset=utf-8"

  private(set) var text = ""
  private var family = ""

  mutating func begin(_ name: String, _ kind: Kind, _ help: String) {
    family = name
    text += "# HELP \(name) \(help)\n# TYPE \(name) \(kind)\n"
  }

  mutating func add(_ value: some Numeric, _ labels: KeyValuePairs<String, String> = [:], suffix: String = "")
  {
    let list = labels.map { "\($0)=\"\($1)\"" }.joined(separator: ",")
    text += "\(family)\(suffix)\(labels.isEmpty ? "" : "{\(list)}") \(value)\n"
  }

  mutating func gauge(_ name: String, _ value: some Numeric, _ help: String) {
    begin(name, .gauge, help)
    add(value)
  }
}
