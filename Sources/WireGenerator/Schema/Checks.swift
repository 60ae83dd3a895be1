// The rules of proto3 that neither the grammar nor the symbol table covers.

extension ProtoFile {
  func check() throws(SchemaError) {
    try KnownOption.check(options, against: KnownOption.file)
    for message in allMessages { try message.check() }
    for type in allEnums { try type.check() }
    for service in services {
      try KnownOption.check(service.declaration.options, against: KnownOption.service)
      for method in service.methods {
        try KnownOption.check(method.declaration.options, against: KnownOption.method)
      }
    }
  }
}

extension MessageType {
  fileprivate func check() throws(SchemaError) {
    try KnownOption.check(declaration.options, against: KnownOption.message)
    for oneof in oneofs { try KnownOption.check(oneof.options, against: []) }
    var numbers: [Int: String] = [:]
    var jsonNames: [String: String] = [:]
    for field in fields {
      let (name, position) = (field.declaration.name, field.declaration.position)
      guard field.declaration.options["default"] == nil else {
        throw SchemaError("default values are proto2, which is not supported", at: position)
      }
      try KnownOption.check(field.declaration.options, against: KnownOption.field)
      try reserved.check(field.declaration, number: field.number)
      if let other = numbers.updateValue(name, forKey: field.number) {
        throw SchemaError("\(name) has the number \(field.number), which \(other) already has", at: position)
      }
      if let other = jsonNames.updateValue(name, forKey: field.jsonName) {
        throw SchemaError("\(name) and \(other) have the same name in JSON", at: position)
      }
      guard field.isPackable || field.declaration.options["packed"] != "true" else {
        throw SchemaError("only a repeated number, bool or enum can be packed", at: position)
      }
    }
  }
}

extension EnumType {
  fileprivate func check() throws(SchemaError) {
    try KnownOption.check(declaration.options, against: KnownOption.enumeration)
    guard values.first?.number == 0 else {
      throw SchemaError(
        "an enum's first value must be 0", at: (values.first?.declaration ?? declaration).position)
    }
    var numbers: [Int: String] = [:]
    for value in values {
      try KnownOption.check(value.declaration.options, against: KnownOption.enumValue)
      try reserved.check(value.declaration, number: value.number)
      let name = value.declaration.name
      if let other = numbers.updateValue(name, forKey: value.number),
        declaration.options["allow_alias"] != "true"
      {
        throw SchemaError(
          "\(name) has the same number as \(other); to allow that, add option allow_alias = true",
          at: value.declaration.position)
      }
    }
  }
}

extension Reserved {
  fileprivate func check(_ declaration: Declaration, number: Int) throws(SchemaError) {
    guard !names.contains(declaration.name) else {
      throw SchemaError("the name \(declaration.name) is reserved", at: declaration.position)
    }
    guard !numbers.contains(where: { $0.contains(number) }) else {
      throw SchemaError("the number \(number) is reserved", at: declaration.position)
    }
  }
}
