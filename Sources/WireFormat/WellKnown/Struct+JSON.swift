// These three are JSON itself: an object, an array and any value.

@_spi(Generated) extension ProtobufStruct {
  public static var jsonForm: JSONForm { .special }

  public mutating func readJSON(from reader: inout JSONReader) throws(WireError) {
    try reader.readObject(.string, .message(ProtobufValue.self), into: &fields)
  }

  public func writeJSON(to writer: inout JSONWriter) throws(WireError) {
    try writer.writeObject(.string, .message(ProtobufValue.self), fields)
  }
}

@_spi(Generated) extension ProtobufListValue {
  public static var jsonForm: JSONForm { .special }

  public mutating func readJSON(from reader: inout JSONReader) throws(WireError) {
    try reader.readArray(.message(ProtobufValue.self), into: &values)
  }

  public func writeJSON(to writer: inout JSONWriter) throws(WireError) {
    try writer.writeArray(.message(ProtobufValue.self), values)
  }
}

@_spi(Generated) extension ProtobufValue {
  public static var jsonForm: JSONForm { .nullable }

  public mutating func readJSON(from reader: inout JSONReader) throws(WireError) {
    func read<T: FieldType>(_: T) throws(WireError) -> T.Value {
      var value = T.defaultValue
      try T.read(from: &reader, into: &value)
      return value
    }
    switch Unicode.Scalar(reader.input.peek) {
    case "{": kind = .structValue(try read(.message(ProtobufStruct.self)))
    case "[": kind = .listValue(try read(.message(ProtobufListValue.self)))
    case "\"": kind = .stringValue(try read(.string))
    case "t", "f": kind = .boolValue(try read(.bool))
    case "-", "0"..."9": kind = .numberValue(try read(.double))
    default:
      guard reader.skipNull() else { throw reader.error("expected a JSON value") }
      kind = .nullValue(.nullValue)
    }
  }

  public func writeJSON(to writer: inout JSONWriter) throws(WireError) {
    switch kind {
    case nil, .nullValue: writer.output.append(text: "null")
    case .numberValue(let number):
      // In quotes, it would come back as a string.
      guard number.isFinite else { throw writer.error("a Value cannot hold NaN or an infinity") }
      writer.writeDouble(number)
    case .stringValue(let text): writer.writeString(text)
    case .boolValue(let value): BoolField.write(value, to: &writer)
    case .structValue(let object): try object.writeJSON(to: &writer)
    case .listValue(let list): try list.writeJSON(to: &writer)
    }
  }
}
