// The names by which generated code picks a field type: the schema's own.

@_spi(Generated) extension FieldType where Self == VarintField<Int32> {
  @inlinable public static var int32: Self { Self() }
}

@_spi(Generated) extension FieldType where Self == VarintField<Int64> {
  @inlinable public static var int64: Self { Self() }
}

@_spi(Generated) extension FieldType where Self == VarintField<UInt32> {
  @inlinable public static var uint32: Self { Self() }
}

@_spi(Generated) extension FieldType where Self == VarintField<UInt64> {
  @inlinable public static var uint64: Self { Self() }
}

@_spi(Generated) extension FieldType where Self == ZigZagField<Int32> {
  @inlinable public static var sint32: Self { Self() }
}

@_spi(Generated) extension FieldType where Self == ZigZagField<Int64> {
  @inlinable public static var sint64: Self { Self() }
}

@_spi(Generated) extension FieldType where Self == FixedField<UInt32> {
  @inlinable public static var fixed32: Self { Self() }
}

@_spi(Generated) extension FieldType where Self == FixedField<UInt64> {
  @inlinable public static var fixed64: Self { Self() }
}

@_spi(Generated) extension FieldType where Self == FixedField<Int32> {
  @inlinable public static var sfixed32: Self { Self() }
}

@_spi(Generated) extension FieldType where Self == FixedField<Int64> {
  @inlinable public static var sfixed64: Self { Self() }
}

@_spi(Generated) extension FieldType where Self == FloatField {
  @inlinable public static var float: Self { Self() }
}

@_spi(Generated) extension FieldType where Self == DoubleField {
  @inlinable public static var double: Self { Self() }
}

@_spi(Generated) extension FieldType where Self == BoolField {
  @inlinable public static var bool: Self { Self() }
}

@_spi(Generated) extension FieldType where Self == StringField {
  @inlinable public static var string: Self { Self() }
}

@_spi(Generated) extension FieldType where Self == BytesField {
  @inlinable public static var bytes: Self { Self() }
}

@_spi(Generated) extension FieldType {
  @inlinable public static func message<M>(_: M.Type) -> Self where Self == MessageField<M> { Self() }
  @inlinable public static func enumeration<E>(_: E.Type) -> Self where Self == EnumField<E> { Self() }
}
