/// Indented lines of Swift.
struct Code {
  private(set) var text = ""
  private var indent = ""

  mutating func line(_ line: String) { text += indent + line + "\n" }

  /// An empty line, except at the start of a block.
  mutating func gap() {
    if !text.hasSuffix("{\n"), !text.hasSuffix("\n\n") { text += "\n" }
  }

  mutating func comment(_ declaration: Declaration) {
    for text in declaration.comment + (declaration.isDeprecated ? ["Deprecated."] : []) {
      line(text.isEmpty ? "///" : "/// \(text)")
    }
  }

  mutating func indented(_ body: (inout Code) -> Void) {
    indent += "  "
    body(&self)
    indent.removeLast(2)
  }

  mutating func block(_ head: String, _ body: (inout Code) -> Void) {
    line(head + " {")
    indented(body)
    line("}")
  }

  /// On one line if that is short, and otherwise with a line for each item.
  mutating func list(_ head: String, _ items: [String], _ tail: String) {
    let short = head + items.joined(separator: ", ") + tail
    guard indent.count + short.count > 110, !items.isEmpty else { return line(short) }
    line(head)
    for (index, item) in items.enumerated() { line("  " + item + (index + 1 < items.count ? "," : "")) }
    line(tail)
  }
}
