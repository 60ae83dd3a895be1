@_spi(Generated) public struct DoubleField: FieldType {
  @inlinable init() {}
  @inlinable public static var wireType: WireType { .fixed64 }
  @inlinable public static var defaultValue: Double { 0 }
  /// Negative zero is not the default.
  @inlinable public static func isDefault(_ value: Double) -> Bool { value.bitPattern == 0 }

  @inlinable
  public static func read(from reader: inout BinaryReader, into value: inout Double) throws(WireError) {
    value = Double(bitPattern: try reader.readFixed())
  }

  @inlinable public static func write(_ value: Double, to writer: inout BinaryWriter) {
    writer.output.prepend(value.bitPattern)
  }

  public static func read(from reader: inout JSONReader, into value: inout Double) throws(WireError) {
    value = try reader.readDouble()
  }

  public static func write(_ value: Double, to writer: inout JSONWriter) { writer.writeDouble(value) }
}

@_spi(Generated) public struct FloatField: FieldType {
  @inlinable init() {}
  @inlinable public static var wireType: WireType { .fixed32 }
  @inlinable public static var defaultValue: Float { 0 }
  @inlinable public static func isDefault(_ value: Float) -> Bool { value.bitPattern == 0 }

  @inlinable
  public static func read(from reader: inout BinaryReader, into value: inout Float) throws(WireError) {
    value = Float(bitPattern: try reader.readFixed())
  }

  @inlinable public static func write(_ value: Float, to writer: inout BinaryWriter) {
    writer.output.prepend(value.bitPattern)
  }

  public static func read(from reader: inout JSONReader, into value: inout Float) throws(WireError) {
    value = try reader.readFloat()
  }

  public static func write(_ value: Float, to writer: inout JSONWriter) { writer.writeShortest(value) }
}

@_spi(Generated) public struct BoolField: MapKeyType {
  @inlinable init() {}
  @inlinable public static var wireType: WireType { .varint }
  @inlinable public static var defaultValue: Bool { false }
  @inlinable public static func isDefault(_ value: Bool) -> Bool { !value }
  public static func precedes(_ left: Bool, _ right: Bool) -> Bool { !left && right }

  @inlinable
  public static func read(from reader: inout BinaryReader, into value: inout Bool) throws(WireError) {
    value = try reader.readVarint() != 0
  }

  @inlinable public static func write(_ value: Bool, to writer: inout BinaryWriter) {
    writer.output.prepend(value ? 1 as UInt8 : 0)
  }

  public static func read(from reader: inout JSONReader, into value: inout Bool) throws(WireError) {
    value = reader.input.skip(text: "true")
    guard value || reader.input.skip(text: "false") else { throw reader.error("expected true or false") }
  }

  public static func write(_ value: Bool, to writer: inout JSONWriter) {
    writer.output.append(text: value ? "true" : "false")
  }

  public static func readKey(from reader: inout JSONReader) throws(WireError) -> Bool {
    try reader.readText(or: "expected true or false") { text in
      text.skip(text: "true") ? true : text.skip(text: "false") ? false : nil
    }
  }

  public static func writeKey(_ key: Bool, to writer: inout JSONWriter) {
    writer.output.append(text: key ? #""true""# : #""false""#)
  }
}
