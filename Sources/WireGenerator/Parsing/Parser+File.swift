extension Parser {
  mutating func file(path: String) throws(SchemaError) -> ProtoFile {
    try syntax()
    var file = ProtoFile(path: path)
    let start = self
    try statements(of: &file)
    // The package also covers what is declared above it.
    guard
      let first =
        (file.messages.map(\.declaration) + file.enums.map(\.declaration) + file.services.map(\.declaration))
        .min(by: { $0.position < $1.position }), first.fullName != qualified(first.name, in: file.package)
    else { return file }
    (self, file) = (start, ProtoFile(path: path, package: file.package))
    try statements(of: &file)
    return file
  }

  private mutating func syntax() throws(SchemaError) {
    let position = next.position
    guard !sees("edition") else {
      throw SchemaError("editions are not supported; only syntax = \"proto3\" is", at: position)
    }
    guard accept("syntax") else {
      throw SchemaError(
        "expected syntax = \"proto3\"; a file without that line is proto2, which is not supported",
        at: position)
    }
    try expect("=")
    let syntax = try string("\"proto3\"")
    guard syntax == "proto3" else {
      let name = syntax == "proto2" ? "proto2" : "this syntax"
      throw SchemaError("\(name) is not supported; only syntax = \"proto3\" is", at: position)
    }
    try expect(";")
  }

  private mutating func statements(of file: inout ProtoFile) throws(SchemaError) {
    var hasPackage = false
    while next.kind != .end {
      let first = next
      if accept("package") {
        guard !hasPackage else { throw SchemaError("a file has only one package", at: first.position) }
        (file.package, hasPackage) = (try dottedName("a package name"), true)
        try expect(";")
      } else if accept("import") {
        let isPublic = !accept("weak") && accept("public")
        file.imports.append(
          .init(path: try string("a quoted path"), isPublic: isPublic, position: first.position))
        try expect(";")
      } else if accept("option") {
        file.options.append(try optionStatement())
      } else if accept("message") {
        file.messages.append(try message(in: file.package, depth: 1))
      } else if accept("enum") {
        file.enums.append(try enumeration(in: file.package))
      } else if accept("service") {
        file.services.append(try service(in: file.package))
      } else if accept("extend") {
        try skipExtension()
      } else if !accept(";") {
        throw expected("a message, enum, service, import, option or package")
      }
    }
  }

  /// In proto3 an extension can only declare custom options, which do not change the generated code.
  mutating func skipExtension() throws(SchemaError) {
    let position = next.position
    let name = try type().name.drop { $0 == "." }
    guard name.hasPrefix("google.protobuf."), name.hasSuffix("Options") else {
      throw SchemaError("proto3 allows extend only for custom options", at: position)
    }
    try skipBlock()
  }

  private mutating func service(in scope: String) throws(SchemaError) -> Service {
    var service = Service(declaration: try declaration("a service's name", in: scope, from: previous))
    try finish(&service.declaration, with: "{")
    while try hasStatement() {
      if accept("option") {
        service.declaration.options.append(try optionStatement())
      } else {
        try expect("rpc")
        service.methods.append(try method(in: service.declaration.fullName))
      }
    }
    return service
  }

  private mutating func method(in scope: String) throws(SchemaError) -> Service.Method {
    var declaration = try declaration("a method's name", in: scope, from: previous)
    let request = try methodType()
    try expect("returns")
    let response = try methodType()
    let hasBody = sees("{")
    try finish(&declaration, with: hasBody ? "{" : ";")
    while hasBody, try hasStatement() {
      try expect("option")
      declaration.options.append(try optionStatement())
    }
    return Service.Method(
      declaration: declaration, request: request.type, response: response.type,
      streamsRequests: request.isStream, streamsResponses: response.isStream, hasBody: hasBody)
  }

  private mutating func methodType() throws(SchemaError) -> (isStream: Bool, type: TypeReference) {
    try expect("(")
    let result = (accept("stream"), try type())
    try expect(")")
    return result
  }
}
