import HTTPServer
package import WireFormat

extension Router {
  /// Serves gRPC's server reflection, v1 and v1alpha, for the services added so far.
  /// `files` must include all that they import. The gateway does not admit these calls.
  package mutating func addReflection(describing files: [SchemaFile]) {
    let services = ["v1", "v1alpha"].map { "grpc.reflection.\($0).ServerReflection" }
    let reflection = Reflection(services: routes.keys + [services[0]], files: files + StandardSchema.files)
    for service in services {
      add(service, "ServerReflectionInfo", .twoWayStream, .noSideEffects) { invocation in
        invocation.stream { send in
          try await invocation.answerEachInput(with: reflection.answer, send: send)
        }
      }
    }
  }
}

private struct Reflection {
  private let services: [String]
  private var filesByName: [String: SchemaFile] = [:]
  private var filesBySymbol: [String: SchemaFile] = [:]

  init(services: [String], files: [SchemaFile]) {
    self.services = services.sorted()
    for file in files {
      filesByName[file.name] = file
      for symbol in file.symbols { filesBySymbol[symbol] = file }
    }
  }

  func answer(_ request: ServerReflectionRequest) -> ServerReflectionResponse {
    let answer: ServerReflectionResponse.MessageResponse =
      switch request.messageRequest {
      case .listServices:
        .listServicesResponse(ListServiceResponse(service: services.map { ServiceResponse(name: $0) }))
      case .fileByFilename(let name): describe(filesByName[name])
      case .fileContainingSymbol(let symbol): describe(filesBySymbol[symbol] ?? fileOfMessage(having: symbol))
      // proto3 has no extensions.
      case .allExtensionNumbersOfType(let type) where filesBySymbol[type] != nil:
        .allExtensionNumbersResponse(ExtensionNumberResponse(baseTypeName: type))
      case .allExtensionNumbersOfType, .fileContainingExtension: describe(nil)
      case nil: failure(.invalidArgument, "the request asks for nothing")
      }
    return ServerReflectionResponse(
      validHost: request.host, originalRequest: request, messageResponse: answer)
  }

  private func fileOfMessage(having field: String) -> SchemaFile? {
    field.lastIndex(of: ".").flatMap { filesBySymbol[String(field[..<$0])] }
  }

  /// The file, followed by all that it imports, directly or not.
  private func describe(_ file: SchemaFile?) -> ServerReflectionResponse.MessageResponse {
    guard let file else { return failure(.notFound, "there is no such file, symbol or extension") }
    var files = [file]
    var next = 0
    while next < files.count {
      for name in files[next].dependencies where !files.contains(where: { $0.name == name }) {
        if let imported = filesByName[name] { files.append(imported) }
      }
      next += 1
    }
    return .fileDescriptorResponse(FileDescriptorResponse(fileDescriptorProto: files.map(\.descriptor)))
  }

  private func failure(_ code: RPCError.Code, _ message: String) -> ServerReflectionResponse.MessageResponse {
    .errorResponse(ErrorResponse(errorCode: Int32(code.rawValue), errorMessage: message))
  }
}
