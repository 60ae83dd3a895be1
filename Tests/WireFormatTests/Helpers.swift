import TestSchemas
import Testing
import WireFormat

/// "08 96 01" as bytes.
func hex(_ text: String) -> [UInt8] { text.split(separator: " ").compactMap { UInt8($0, radix: 16) } }

func varint(_ value: Int) -> [UInt8] {
  value < 0x80 ? [UInt8(value)] : [UInt8(value & 0x7F | 0x80)] + varint(value >> 7)
}

func delimited(_ field: Int, _ value: [UInt8]) -> [UInt8] {
  varint(field << 3 | 2) + varint(value.count) + value
}

func parse(_ text: String, lenient: Bool = false) throws(WireError) -> Everything {
  try Everything(json: Array(text.utf8), ignoringUnknownFields: lenient, anyTypes: [Everything.self])
}

func text(_ message: Everything) throws -> String {
  String(decoding: try message.json(anyTypes: [Everything.self]), as: UTF8.self)
}

/// Checks both directions.
func expectWire(_ message: Everything, _ bytes: String, at location: SourceLocation = #_sourceLocation) throws
{
  #expect(message.protobuf() == hex(bytes), sourceLocation: location)
  #expect(try Everything(protobuf: hex(bytes)) == message, sourceLocation: location)
}

/// Checks both directions.
func expectJSON(_ message: Everything, _ json: String, at location: SourceLocation = #_sourceLocation) throws
{
  #expect(try text(message) == json, sourceLocation: location)
  #expect(try parse(json) == message, sourceLocation: location)
}

/// SplitMix64, so that a failure repeats.
struct Seeded: RandomNumberGenerator {
  var state: UInt64 = 1

  mutating func next() -> UInt64 {
    state &+= 0x9E37_79B9_7F4A_7C15
    let first = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
    let second = (first ^ first >> 27) &* 0x94D0_49BB_1331_11EB
    return second ^ second >> 31
  }
}
