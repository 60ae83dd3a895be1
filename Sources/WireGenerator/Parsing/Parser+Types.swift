extension Parser {
  private static let fieldNumbers = 1...536_870_911
  private static let enumNumbers = Int(Int32.min)...Int(Int32.max)

  mutating func message(in scope: String, depth: Int) throws(SchemaError) -> MessageType {
    guard depth < 32 else { throw SchemaError("messages nest at most 31 deep", at: previous.position) }
    var message = MessageType(declaration: try declaration("a message's name", in: scope, from: previous))
    let scope = message.declaration.fullName
    try finish(&message.declaration, with: "{")
    while try hasStatement() {
      if accept("message") {
        message.messages.append(try self.message(in: scope, depth: depth + 1))
      } else if accept("enum") {
        message.enums.append(try enumeration(in: scope))
      } else if accept("oneof") {
        try oneof(in: &message)
      } else if accept("option") {
        message.declaration.options.append(try optionStatement())
      } else if accept("reserved") {
        try reserve(in: &message.reserved, within: Self.fieldNumbers)
      } else if accept("extend") {
        try skipExtension()
      } else {
        message.fields.append(try field(in: scope))
      }
    }
    return message
  }

  private mutating func oneof(in message: inout MessageType) throws(SchemaError) {
    let (scope, fieldCount) = (message.declaration.fullName, message.fields.count)
    var oneof = try declaration("a oneof's name", in: scope, from: previous)
    try finish(&oneof, with: "{")
    while try hasStatement() {
      if accept("option") {
        oneof.options.append(try optionStatement())
        continue
      }
      let position = next.position
      var field = try field(in: scope)
      guard field.shape == .plain else {
        throw SchemaError("a oneof's field cannot be optional, repeated or a map", at: position)
      }
      field.shape = .oneof(index: message.oneofs.count)
      message.fields.append(field)
    }
    guard message.fields.count > fieldCount else {
      throw SchemaError("a oneof needs a field", at: oneof.position)
    }
    message.oneofs.append(oneof)
  }

  private mutating func field(in scope: String) throws(SchemaError) -> Field {
    let first = next
    var shape: Field.Shape = accept("repeated") ? .repeated : accept("optional") ? .optional : .plain
    for word in ["required", "extensions", "group"] where sees(word) {
      throw SchemaError("\"\(word)\" is proto2, which is not supported", at: next.position)
    }
    let isMap = sees("map") && peek(1).text == "<"
    if isMap {
      guard shape == .plain else { throw SchemaError("a map cannot be \(first.text)", at: first.position) }
      shape = .map(key: try mapKey())
    }
    let type = try type()
    if isMap { try expect(">") }
    var declaration = try declaration("a field's name", in: scope, from: first)
    try expect("=")
    let number = try integer("a field number", in: Self.fieldNumbers)
    guard !(19000...19999).contains(number) else {
      throw SchemaError("protobuf keeps the field numbers 19000 to 19999 for itself", at: previous.position)
    }
    declaration.options = try bracketedOptions()
    try finish(&declaration, with: ";")
    return Field(declaration: declaration, number: number, shape: shape, type: type)
  }

  private mutating func mapKey() throws(SchemaError) -> Scalar {
    try expect("map")
    try expect("<")
    let position = next.position
    guard case .scalar(let key) = try type(), ![.float, .double, .bytes].contains(key) else {
      throw SchemaError("a map's key must be an integer, a bool or a string", at: position)
    }
    try expect(",")
    return key
  }

  mutating func enumeration(in scope: String) throws(SchemaError) -> EnumType {
    var type = EnumType(declaration: try declaration("an enum's name", in: scope, from: previous))
    try finish(&type.declaration, with: "{")
    while try hasStatement() {
      if accept("option") {
        type.declaration.options.append(try optionStatement())
      } else if accept("reserved") {
        try reserve(in: &type.reserved, within: Self.enumNumbers)
      } else {
        // A value's scope is its enum's, not the enum.
        var declaration = try declaration("a value's name", in: scope, from: next)
        try expect("=")
        let number = try integer("an enum's value", in: Self.enumNumbers)
        declaration.options = try bracketedOptions()
        try finish(&declaration, with: ";")
        type.values.append(.init(declaration: declaration, number: number))
      }
    }
    return type
  }
}
