/// An option that protobuf itself defines, with its field number in descriptors.
struct KnownOption {
  var name: String
  /// Nil if descriptors do not keep it among the options.
  var number: Int?
  /// The words that it takes, and their numbers. Empty if it takes a string.
  var words: [String: Int] = [:]

  private static func flag(_ name: String, _ number: Int) -> KnownOption {
    KnownOption(name: name, number: number, words: ["false": 0, "true": 1])
  }

  private static func text(_ name: String, _ number: Int?) -> KnownOption {
    KnownOption(name: name, number: number)
  }

  // Each list is in the order of its numbers.
  static let file = [
    text("java_package", 1), text("java_outer_classname", 8),
    KnownOption(name: "optimize_for", number: 9, words: ["SPEED": 1, "CODE_SIZE": 2, "LITE_RUNTIME": 3]),
    flag("java_multiple_files", 10), text("go_package", 11), flag("cc_generic_services", 16),
    flag("java_generic_services", 17), flag("py_generic_services", 18),
    flag("java_generate_equals_and_hash", 20), flag("deprecated", 23), flag("java_string_check_utf8", 27),
    flag("cc_enable_arenas", 31), text("objc_class_prefix", 36), text("csharp_namespace", 37),
    text("swift_prefix", 39), text("php_class_prefix", 40), text("php_namespace", 41),
    flag("php_generic_services", 42), text("php_metadata_namespace", 44), text("ruby_package", 45),
  ]
  static let message = [flag("no_standard_descriptor_accessor", 2), flag("deprecated", 3)]
  static let field = [
    text("json_name", nil),
    KnownOption(name: "ctype", number: 1, words: ["STRING": 0, "CORD": 1, "STRING_PIECE": 2]),
    flag("packed", 2), flag("deprecated", 3), flag("lazy", 5),
    KnownOption(name: "jstype", number: 6, words: ["JS_NORMAL": 0, "JS_STRING": 1, "JS_NUMBER": 2]),
    flag("weak", 10), flag("unverified_lazy", 15), flag("debug_redact", 16),
  ]
  static let enumeration = [flag("allow_alias", 2), flag("deprecated", 3)]
  static let enumValue = [flag("deprecated", 1), flag("debug_redact", 3)]
  static let service = [flag("deprecated", 33)]
  static let method = [
    flag("deprecated", 33),
    KnownOption(
      name: "idempotency_level", number: 34,
      words: ["IDEMPOTENCY_UNKNOWN": 0, "NO_SIDE_EFFECTS": 1, "IDEMPOTENT": 2]),
  ]

  /// Custom options are let through unchecked.
  static func check(_ options: [Option], against known: [KnownOption]) throws(SchemaError) {
    var seen: Set<String> = []
    for option in options where !option.name.hasPrefix("(") {
      guard let words = known.first(where: { $0.name == option.name })?.words else {
        throw SchemaError("unknown option \(option.name)", at: option.position)
      }
      guard seen.insert(option.name).inserted else {
        throw SchemaError("the option \(option.name) is set twice", at: option.position)
      }
      guard words.isEmpty ? option.isQuoted : !option.isQuoted && words[option.value] != nil else {
        let values = words.isEmpty ? "a string" : words.keys.sorted().joined(separator: " or ")
        throw SchemaError("the option \(option.name) takes \(values)", at: option.position)
      }
    }
  }
}
