/// One of the schema's field types: how a value of it is read and written in both formats.
///
/// Lists, maps, optionals and oneofs are built on this once, in the readers and writers. The conforming types
/// hold nothing: generated code names them as `.int64` or `.message(City.self)`, and they compile away.
@_spi(Generated) public protocol FieldType {
  associatedtype Value

  static var wireType: WireType { get }
  static var defaultValue: Value { get }
  /// Whether a field without presence leaves the value out.
  static func isDefault(_ value: Value) -> Bool

  /// Replaces a scalar; merges into a message.
  static func read(from reader: inout BinaryReader, into value: inout Value) throws(WireError)
  static func write(_ value: Value, to writer: inout BinaryWriter)

  static func read(from reader: inout JSONReader, into value: inout Value) throws(WireError)
  static func write(_ value: Value, to writer: inout JSONWriter) throws(WireError)
  /// Whether JSON's `null` is a value of this type, not an absent field.
  static var isNullable: Bool { get }
  /// Steps over the next value if it is an unknown enum name and those are being ignored.
  static func skipUnknown(in reader: inout JSONReader) throws(WireError) -> Bool
}

@_spi(Generated) extension FieldType {
  @inlinable public static var isNullable: Bool { false }
  @inlinable public static func skipUnknown(in reader: inout JSONReader) throws(WireError) -> Bool { false }
}

/// A type that a map's keys may have. JSON quotes them all.
@_spi(Generated) public protocol MapKeyType: FieldType where Value: Hashable {
  static func precedes(_ left: Value, _ right: Value) -> Bool
  static func readKey(from reader: inout JSONReader) throws(WireError) -> Value
  static func writeKey(_ key: Value, to writer: inout JSONWriter)
}

/// The low three bits of a tag: how to find the end of the value.
@_spi(Generated) public struct WireType: Equatable, Sendable {
  @usableFromInline let bits: UInt8

  @inlinable init(bits: UInt8) { self.bits = bits }

  @inlinable public static var varint: WireType { WireType(bits: 0) }
  @inlinable public static var fixed64: WireType { WireType(bits: 1) }
  @inlinable public static var delimited: WireType { WireType(bits: 2) }
  @inlinable static var startGroup: WireType { WireType(bits: 3) }
  @inlinable static var endGroup: WireType { WireType(bits: 4) }
  @inlinable public static var fixed32: WireType { WireType(bits: 5) }

  @inlinable public static func == (left: WireType, right: WireType) -> Bool { left.bits == right.bits }
}
