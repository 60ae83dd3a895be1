@_spi(Generated) public struct MessageField<Value: Message>: FieldType {
  @inlinable init() {}
  @inlinable public static var wireType: WireType { .delimited }
  @inlinable public static var defaultValue: Value { Value() }
  @inlinable public static func isDefault(_ value: Value) -> Bool { false }
  @inlinable public static var isNullable: Bool { Value.jsonForm == .nullable }

  @inlinable @inline(__always)
  public static func read(from reader: inout BinaryReader, into value: inout Value) throws(WireError) {
    var inner = try reader.nested()
    try inner.readFields(into: &value)
    reader.budget = inner.budget
  }

  @inlinable @inline(__always)
  public static func write(_ value: Value, to writer: inout BinaryWriter) {
    let end = writer.output.count
    value.writeBinary(to: &writer)
    writer.writeLength(since: end)
  }

  @inlinable
  public static func read(from reader: inout JSONReader, into value: inout Value) throws(WireError) {
    try value.readJSON(from: &reader)
  }

  @inlinable public static func write(_ value: Value, to writer: inout JSONWriter) throws(WireError) {
    try value.writeJSON(to: &writer)
  }
}

/// Holds a message field on the heap, for a message that can contain itself.
@_spi(Generated) public enum Indirect<Value: Message>: Sendable, Hashable {
  case absent
  indirect case present(Value)

  public init(_ value: Value?) { self = value.map(Self.present) ?? .absent }

  public var value: Value? {
    get { if case .present(let value) = self { value } else { nil } }
    // Letting go of the box first leaves the value's lists uniquely held, so merging does not copy them.
    _modify {
      var value = value
      self = .absent
      defer { self = Indirect(value) }
      yield &value
    }
  }
}

/// The bytes of the fields that a message's schema lacks.
@_spi(Generated) public struct UnknownFields: Sendable, Hashable {
  // Nil when empty: copying a message then counts no reference.
  @usableFromInline var bytes: [UInt8]?

  @inlinable public init() {}
}
