import TestSchemas
import Testing
import WireFormat

@Suite struct BinaryTests {
  @Test func scalars() throws {
    try expectWire(Everything(), "")
    try expectWire(Everything(int32: 150), "08 96 01")
    try expectWire(Everything(int32: -1), "08 FF FF FF FF FF FF FF FF FF 01")
    try expectWire(Everything(uint32: .max), "18 FF FF FF FF 0F")
    try expectWire(Everything(sint32: .min, sint64: -1), "28 FF FF FF FF 0F 30 01")
    try expectWire(Everything(sfixed32: -2), "4D FE FF FF FF")
    try expectWire(Everything(float: 1, double: -0.0), "5D 00 00 80 3F 61 00 00 00 00 00 00 00 80")
    try expectWire(Everything(bool: true, text: "é", data: [0]), "68 01 72 02 C3 A9 7A 01 00")
    try expectWire(Everything(colour: Colour(rawValue: 9)), "80 01 09")
    try expectWire(Everything(last: 1), "F8 FF FF FF 0F 01")
  }

  @Test(arguments: 0..<63) func varintsOfEveryLength(bit: Int) throws {
    for value in [1 << bit, 1 << bit | (1 << bit - 1)] {
      #expect(Everything(int64: Int64(value)).protobuf() == [0x10] + varint(value))
      #expect(try Everything(protobuf: [0x10] + varint(value)).int64 == value)
    }
  }

  @Test func presenceKeepsDefaults() throws {
    try expectWire(Everything(child: Everything(), maybe: 0), "8A 01 00 90 01 00")
    try expectWire(Everything(choice: .chosenNumber(0)), "C0 02 00")
    try expectWire(Everything(counts: ["b": 0, "": 1]), "F2 01 04 0A 00 10 01 F2 01 05 0A 01 62 10 00")
  }

  @Test func listsAreReadPackedOrNot() throws {
    try expectWire(Everything(numbers: [1, 2], unpacked: [1, 2]), "A2 01 02 01 02 A8 01 02 A8 01 04")
    let swapped = try Everything(protobuf: hex("A0 01 01 AA 01 02 02 04 A2 01 01 02"))
    #expect(swapped == Everything(numbers: [1, 2], unpacked: [1, 2]))
  }

  @Test func laterScalarsWinAndMessagesMerge() throws {
    let first = Everything(
      int32: 1, child: .init(int32: 1, numbers: [1]), choice: .chosenChild(.init(int32: 1)))
    let second = Everything(int32: 2, child: .init(numbers: [2]), choice: .chosenChild(.init(int64: 2)))
    let merged = Everything(
      int32: 2, child: .init(int32: 1, numbers: [1, 2]), choice: .chosenChild(.init(int32: 1, int64: 2)))
    #expect(try Everything(protobuf: first.protobuf() + second.protobuf()) == merged)
  }

  @Test func unknownFieldsAreKept() throws {
    // A varint, a group that holds a group, and field 1 with the wrong wire type.
    let unknown = hex("A0 06 01 A3 06 0B 08 01 0C A4 06 0D 01 02 03 04")
    let message = try Everything(protobuf: unknown + hex("10 05"))
    #expect(message.protobuf() == hex("10 05") + unknown)
    #expect(message != Everything(int64: 5))
    #expect(try text(message) == #"{"int64":"5"}"#)
  }

  @Test(arguments: [
    ("08", "truncated varint in int32 at byte 1"),
    ("08 80 80 80 80 80 80 80 80 80 80 01", "varint longer than 10 bytes in int32 at byte 1"),
    ("08 01 80", "truncated varint at byte 2"),
    ("3D 01 02", "truncated number in fixed32 at byte 1"),
    ("00 00", "field number 0 at byte 0"),
    ("88 80 80 80 80 00 01", "overlong tag at byte 0"),
    ("88 80 80 80 10 01", "overlong tag at byte 0"),
    ("0E", "invalid wire type in int32 at byte 0"),
    ("A7 06", "invalid wire type at byte 0"),
    ("A4 06", "end of a group that was not started at byte 0"),
    ("A3 06 AC 06", "end of a group that was not started at byte 2"),
    ("A3 06 08 01", "group without an end at byte 0"),
    ("72 FF FF FF FF 07 61", "length runs past the end of the message in text at byte 1"),
    ("72 FF FF FF FF FF FF FF FF FF 01", "length runs past the end of the message in text at byte 1"),
    ("8A 01 02 72 02 61 61", "length runs past the end of the message in child.text at byte 4"),
    ("72 03 F0 9F 98", "invalid UTF-8 in text at byte 2"),
    ("F2 01 03 0A 01 FF", "invalid UTF-8 in counts at byte 5"),
    ("CA 01 00 CA 01 04 0A 02 01 80", "truncated varint in leaves[1].values[1] at byte 9"),
  ])
  func damageIsNamed(bytes: String, description: String) {
    #expect(
      #expect(throws: WireError.self) { try Everything(protobuf: hex(bytes)) }?.description == description)
  }

  @Test(arguments: Array(1000...1030) + Array(8180...8200))
  func outputCrossesTheEndOfTheBuffer(size: Int) throws {
    let message = Everything(
      int32: 1 << 30, int64: 1 << 20, text: String(repeating: "a", count: size), maybe: 1)
    #expect(try Everything(protobuf: message.protobuf()) == message)
    #expect(try parse(text(message)) == message)
  }

  @Test func copiesOfARecursiveMessageAreIndependent() {
    let original = Everything(child: Everything(int32: 1))
    var copy = original
    copy.child?.int32 = 2
    #expect([original.child?.int32, copy.child?.int32] == [1, 2])
  }

  @Test func enumsAreOpen() {
    #expect(Colour.allCases == [.unspecified, .red, .infrared])
    #expect(["\(Colour.crimson)", "\(Colour(rawValue: 9))"] == ["COLOUR_RED", "9"])
  }
}
