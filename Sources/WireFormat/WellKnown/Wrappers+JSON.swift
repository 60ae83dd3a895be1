/// A message of one field, `value`, which stands for the whole message in JSON.
@_spi(Generated) public protocol Wrapper: Message {
  associatedtype Wrapped: FieldType

  var value: Wrapped.Value { get set }
}

@_spi(Generated) extension Wrapper {
  public static var jsonForm: JSONForm { .special }

  public mutating func readJSON(from reader: inout JSONReader) throws(WireError) {
    try Wrapped.read(from: &reader, into: &value)
  }

  public func writeJSON(to writer: inout JSONWriter) throws(WireError) {
    try Wrapped.write(value, to: &writer)
  }
}

@_spi(Generated) extension ProtobufDoubleValue: Wrapper {
  public typealias Wrapped = DoubleField
}

@_spi(Generated) extension ProtobufFloatValue: Wrapper {
  public typealias Wrapped = FloatField
}

@_spi(Generated) extension ProtobufInt64Value: Wrapper {
  public typealias Wrapped = VarintField<Int64>
}

@_spi(Generated) extension ProtobufUInt64Value: Wrapper {
  public typealias Wrapped = VarintField<UInt64>
}

@_spi(Generated) extension ProtobufInt32Value: Wrapper {
  public typealias Wrapped = VarintField<Int32>
}

@_spi(Generated) extension ProtobufUInt32Value: Wrapper {
  public typealias Wrapped = VarintField<UInt32>
}

@_spi(Generated) extension ProtobufBoolValue: Wrapper {
  public typealias Wrapped = BoolField
}

@_spi(Generated) extension ProtobufStringValue: Wrapper {
  public typealias Wrapped = StringField
}

@_spi(Generated) extension ProtobufBytesValue: Wrapper {
  public typealias Wrapped = BytesField
}
