// What `wiregen --catalog` lists.

/// A method whose message types are known only at run time, for tools that take its name as input.
package struct AnyMethod: Sendable {
  package let service: String
  package let name: String
  package let path: String
  package let idempotency: Idempotency
  package let isStreaming: Bool
  package let request: any Message.Type
  package let response: any Message.Type

  package init<Request, Response>(_ method: Method<Request, Response>) {
    (service, name, path, idempotency) = (method.service, method.name, method.path, method.idempotency)
    (isStreaming, request, response) = (false, Request.self, Response.self)
  }

  package init<Request, Response>(_ method: StreamingMethod<Request, Response>) {
    (service, name, path, idempotency) = (method.service, method.name, method.path, method.idempotency)
    (isStreaming, request, response) = (true, Request.self, Response.self)
  }
}

/// A .proto file, as gRPC's reflection service describes it.
package struct SchemaFile: Sendable {
  /// The path by which it is imported: "movejoin/v1/city.proto".
  package let name: String
  /// The names of the files that it imports.
  package let dependencies: [String]
  /// The full names of its services, methods, messages and enums, nested ones included.
  package let symbols: [String]
  /// A serialized `google.protobuf.FileDescriptorProto`.
  package let descriptor: [UInt8]

  package init(name: String, dependencies: [String], symbols: [String], base64: String) {
    self.name = name
    self.dependencies = dependencies
    self.symbols = symbols
    descriptor = Base64.decode(Array(base64.utf8)) ?? []
  }
}
