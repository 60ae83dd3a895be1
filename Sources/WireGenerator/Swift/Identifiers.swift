/// Hands out the Swift names of one scope, none twice: a name that is taken gains an underscore.
struct Identifiers {
  private var taken: Set<String>

  init(reserving names: Set<String> = []) {
    taken = names.union(["self", "init", "Self", "Type", "Protocol", "Any", "_"])
  }

  mutating func claim(_ wish: String) -> String {
    var name = wish.first?.isNumber ?? true ? "_" + wish : wish
    while !taken.insert(name).inserted { name += "_" }
    return Self.keywords.contains(name) ? "`\(name)`" : name
  }

  private static let keywords = Set(
    """
    any as associatedtype async await borrowing break case catch class consume consuming continue copy \
    default defer deinit discard do each else enum extension fallthrough false fileprivate for func guard if \
    import in inout internal is isolated let nil operator precedencegroup private protocol public repeat \
    rethrows return sending some static struct subscript super switch throw throws true try typealias unsafe \
    var where while
    """.split(separator: " ").map(String.init))
}

/// "activity_type_ids" and "ActivityTypeIds" both give "activityTypeIDs".
func lowerCamelCase(_ name: String) -> String {
  let words = words(of: name)
  return words.prefix(1).joined() + words.dropFirst().map(titleCase).joined()
}

func upperCamelCase(_ name: String) -> String { words(of: name).map(titleCase).joined() }

private func titleCase(_ word: String) -> String {
  ["id": "ID", "ids": "IDs", "url": "URL", "urls": "URLs"][word] ?? capitalized(word)
}

/// In lower case. A word ends at an underscore or before a capital; "HTTPServer" is two words.
func words(of name: String) -> [String] {
  name.split { !$0.isASCII || !($0.isLetter || $0.isNumber) }.flatMap { part in
    let letters = Array(part)
    var words = [""]
    for (index, letter) in letters.enumerated() {
      let precedesLowercase = index + 1 < letters.count && letters[index + 1].isLowercase
      if index > 0, letter.isUppercase, letters[index - 1].isLowercase || precedesLowercase {
        words.append("")
      }
      words[words.count - 1] += letter.lowercased()
    }
    return words
  }
}

/// A Swift string literal, in ASCII.
func literal(_ text: String) -> String {
  "\"\(text.unicodeScalars.map { $0.escaped(asASCII: true) }.joined())\""
}
