extension ProtobufAny {
  public init<M: Message>(packing message: M) {
    self.init(typeURL: "type.googleapis.com/\(M.messageName)", value: message.protobuf())
  }

  /// The message inside, or nil if it is of another type.
  public func unpack<M: Message>(as type: M.Type) throws(WireError) -> M? {
    typeName == M.messageName ? try M(protobuf: value) : nil
  }

  private var typeName: String? { typeURL.lastIndex(of: "/").map { String(typeURL[$0...].dropFirst()) } }

  private func findType(among types: [any Message.Type]) -> (any Message.Type)? {
    let name = typeName
    return types.first { $0.messageName == name } ?? Self.wellKnownTypes.first { $0.messageName == name }
  }

  private static let wellKnownTypes: [any Message.Type] = [
    Timestamp.self, FieldMask.self, ProtobufAny.self, ProtobufDuration.self, ProtobufEmpty.self,
    ProtobufStruct.self, ProtobufValue.self, ProtobufListValue.self, ProtobufDoubleValue.self,
    ProtobufFloatValue.self, ProtobufInt64Value.self, ProtobufUInt64Value.self, ProtobufInt32Value.self,
    ProtobufUInt32Value.self, ProtobufBoolValue.self, ProtobufStringValue.self, ProtobufBytesValue.self,
    ProtobufApi.self, ProtobufMethod.self, ProtobufMixin.self, ProtobufSourceContext.self, ProtobufType.self,
    ProtobufField.self, ProtobufEnum.self, ProtobufEnumValue.self, ProtobufOption.self,
  ]
}

// The packed message's object with one more key, "@type". A message with a form of its own goes under "value".
@_spi(Generated) extension ProtobufAny {
  public static var jsonForm: JSONForm { .special }

  public mutating func readJSON(from reader: inout JSONReader) throws(WireError) {
    // The type may come last, so a copy of the reader goes ahead to find it.
    var scout = reader
    guard try scout.openObject() else {
      reader = scout
      return
    }
    var typeKey = scout.input.offset
    while try scout.readString() != "@type" {
      try scout.skipColon()
      try scout.skipValue()
      guard try scout.hasMore(before: "}") else { throw reader.error("an Any needs the key @type") }
      typeKey = scout.input.offset
    }
    try scout.skipColon()
    typeURL = try scout.readString()
    guard let type = findType(among: reader.anyTypes) else {
      throw WireError("an Any's type is not among anyTypes", at: typeKey)
    }
    // Each Any inside another is looked through again and packed again, so both count.
    try reader.budget.spend(typeKey - reader.input.offset, at: typeKey)
    value = try Self.read(type, from: &reader, typeKey: typeKey)
    try reader.budget.spend(value.count, at: typeKey)
  }

  private static func read<M: Message>(
    _: M.Type, from reader: inout JSONReader, typeKey: Int
  ) throws(WireError) -> [UInt8] {
    if M.jsonForm == .object {
      var message = M()
      try reader.readObject(into: &message, typeKey: typeKey)
      return message.protobuf()
    }
    var envelope = Envelope<M>()
    try reader.readObject(into: &envelope, typeKey: typeKey)
    return envelope.value?.protobuf() ?? []
  }

  public func writeJSON(to writer: inout JSONWriter) throws(WireError) {
    try writer.open("{")
    if !typeURL.isEmpty || !value.isEmpty {
      guard let type = findType(among: writer.anyTypes) else {
        throw writer.error("an Any's type is not among anyTypes")
      }
      try writer.write(.string, typeURL, key: ("@type", "type_url"))
      try writeFields(of: type, to: &writer)
    }
    writer.close("}")
  }

  private func writeFields<M: Message>(of _: M.Type, to writer: inout JSONWriter) throws(WireError) {
    guard let message = try? M(protobuf: value) else {
      throw writer.error("an Any's value is not of its type")
    }
    if M.jsonForm == .object { return try message.writeJSONFields(to: &writer) }
    try writer.write(.message(M.self), present: message, key: ("value", "value"))
  }
}

/// The object around a packed message that is not an object itself.
private struct Envelope<M: Message>: Message {
  static var messageName: String { ProtobufAny.messageName }
  static var wireFields: FieldTable { envelopeFields }

  var value: M?

  mutating func readJSON(field: Int, from reader: inout JSONReader) throws(WireError) {
    try reader.read(.message(M.self), optional: &value)
  }
}

private let envelopeFields = FieldTable([(2, "value", "value")])
