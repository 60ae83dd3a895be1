import TestSchemas
import Testing
import WireFormat

/// Shapes that could exhaust the stack. Their cost in time and memory is in `scripts/bench scaling`.
@Suite struct HostileTests {
  func nested(_ depth: Int, field: Int = 17) -> [UInt8] {
    (0..<depth).reduce([]) { inner, _ in delimited(field, inner) }
  }

  func isTooDeep(_ body: () throws -> some Any) -> Bool {
    #expect(throws: WireError.self) { try body() }?.description.hasPrefix("nested more than 100 deep") == true
  }

  @Test func messagesNest100Deep() throws {
    #expect(try Everything(protobuf: nested(100)).protobuf() == nested(100))
    #expect(isTooDeep { try Everything(protobuf: nested(101)) })
    #expect(isTooDeep { try Everything(protobuf: nested(2000, field: 42)) })
    #expect(isTooDeep { try Everything(protobuf: Array(repeating: 0x0B, count: 1_000_000)) })
  }

  @Test(arguments: [
    ("", #"{"child":"#), (#"{"value":"#, "["), (#"{"object":"#, #"{"a":"#), (#"{"unknown":"#, "["),
    (#"{"packed":"#, #"{"@type":"/google.protobuf.Any","value":"#), (#"{"packed":"#, #"{"value":"#),
  ])
  func jsonNests100Deep(start: String, level: String) {
    #expect(isTooDeep { try parse(start + String(repeating: level, count: 100_000), lenient: true) })
  }

  @Test func anyInsideAnyCannotRecurseForEver() {
    let onion = (0..<500).reduce(ProtobufAny()) { inner, _ in ProtobufAny(packing: inner) }
    #expect(isTooDeep { try onion.json() })
  }

  @Test func everyPrefixOfAMessageIsReadOrRefused() throws {
    let json =
      #"{"double":1.5,"text":"ї\n","leaves":[{"values":[300]}],"counts":{"a":1},"time":"2027-03-01T18:30:00Z"}"#
    let bytes = try parse(json).protobuf()
    #expect(bytes.indices.count { (try? Everything(protobuf: Array(bytes[..<$0]))) != nil } == 5)
    #expect((0..<json.utf8.count).allSatisfy { (try? Everything(json: Array(json.utf8.prefix($0)))) == nil })
  }
}
