import TestSchemas
import Testing
import WireFormat

/// Each input is small, and would take many times its size in memory.
@Suite struct BudgetTests {
  static let budget = 10_000

  static func many(_ bytes: [UInt8]) -> [UInt8] { Array(repeatElement(bytes, count: 5000).joined()) }

  static func many(_ element: (Int) -> String) -> String { (0..<5000).map(element).joined(separator: ",") }

  /// No one list is over the budget, but all together are.
  static let smallLists = Array(
    repeatElement(delimited(25, delimited(1, Array(repeating: 1, count: 100))), count: 100).joined())

  static let tree = (0..<8).reduce([UInt8]()) { below, _ in delimited(17, below) + delimited(42, below) }

  static let binaryInputs: [String: [UInt8]] = [
    "messages": many(delimited(25, [])),
    "strings": many(delimited(24, [])),
    "packed": delimited(20, many([1])),
    "packed in pieces": many(delimited(20, [1])),
    "unpacked": many(varint(21 << 3) + [1]),
    "small lists": smallLists,
    "map": (0..<5000).flatMap { delimited(31, [8] + varint($0)) },
    "lists in a map": (0..<100).flatMap {
      delimited(31, [8] + varint($0) + delimited(2, delimited(1, Array(repeating: 1, count: 100))))
    },
    "tree": tree,
    "Value": delimited(55, delimited(6, many(delimited(1, [])))),
  ]

  static let jsonInputs: [String: String] = [
    "messages": #"{"leaves":[\#(many { _ in "{}" })]}"#,
    "strings": #"{"texts":[\#(many { _ in "\"\"" })]}"#,
    "numbers": #"{"numbers":[\#(many { _ in "1" })]}"#,
    "map": #"{"counts":{\#(many { "\"\($0)\":1" })}}"#,
    "tree": (0..<8).reduce("{}") { below, _ in #"{"child":\#(below),"chosenChild":\#(below)}"# },
    "Struct": #"{"object":{\#(many { "\"\($0)\":null" })}}"#,
    "Value": #"{"value":[\#(many { _ in "[]" })]}"#,
    "FieldMask": #"{"mask":"\#(many { _ in "a" })"}"#,
    "list in an Any": #"{"packed":{"@type":"/google.protobuf.ListValue","value":[\#(many { _ in "0" })]}}"#,
    "Any in Any": #"{"packed":\#(anyInsideAny)}"#,
  ]

  static let anyInsideAny = (0..<50).reduce(
    #"{"@type":"/google.protobuf.StringValue","value":"\#(String(repeating: "a", count: 1000))"}"#
  ) { inner, _ in #"{"@type":"/google.protobuf.Any","value":\#(inner)}"# }

  @Test(arguments: binaryInputs.keys.sorted()) func binaryStopsAtItsBudget(name: String) throws {
    let input = try #require(Self.binaryInputs[name])
    let error = #expect(throws: WireError.self) {
      try Everything(protobuf: input, allocatingAtMost: Self.budget)
    }
    #expect(error?.isOverBudget == true)
    #expect(try Everything(protobuf: input, allocatingAtMost: 1 << 20) == Everything(protobuf: input))
  }

  @Test(arguments: jsonInputs.keys.sorted()) func jsonStopsAtItsBudget(name: String) throws {
    let input = Array(try #require(Self.jsonInputs[name]).utf8)
    let error = #expect(throws: WireError.self) {
      try Everything(json: input, ignoringUnknownFields: false, allocatingAtMost: Self.budget)
    }
    #expect(error?.isOverBudget == true)
    #expect(
      try Everything(json: input, ignoringUnknownFields: false, allocatingAtMost: 1 << 20)
        == Everything(json: input))
  }

  @Test func textIsNotCountedAndAFaultIsNotMistakenForTheBudget() throws {
    let long = Everything(text: String(repeating: "a", count: 100_000))
    #expect(try Everything(protobuf: long.protobuf(), allocatingAtMost: 0) == long)
    let error = #expect(throws: WireError.self) { try Everything(protobuf: [0x08], allocatingAtMost: 0) }
    #expect(error?.isOverBudget == false)
  }
}
