/// The web app's types: a schema's messages, enums and methods, as TypeScript sees their JSON.
///
/// The declarations go in one namespace, so the schema must have one package.
package struct TypeScript {
  /// The well-known types that JSON holds as text.
  private static let textualTypes: Set = [
    "google.protobuf.Duration", "google.protobuf.FieldMask", "google.protobuf.Timestamp",
  ]

  private let files: [ProtoFile]

  package init(_ schema: Schema) {
    files = schema.requested
  }

  package var declarations: String {
    var code = Code()
    code.line("// Generated from proto/ by scripts/generate. Do not edit.")
    code.line("// `Message`, in app.d.ts, says which fields may be left out.")
    code.gap()
    code.block("declare namespace api") { code in
      for message in files.flatMap(\.allMessages) { write(message, to: &code) }
      for enumeration in files.flatMap(\.allEnums) { write(enumeration, to: &code) }
      writeMethods(named: "Calls", to: &code) { !$0.streamsResponses }
      writeMethods(named: "Streams", to: &code) { $0.streamsResponses }
    }
    return code.text
  }

  private func write(_ message: MessageType, to code: inout Code) {
    let name = localName(of: message.declaration.fullName)
    code.gap()
    writeComment(of: message.declaration, to: &code)
    code.line("type \(name) = Message<\"\(name)\", {")
    code.indented { code in
      for field in message.fields {
        writeComment(of: field.declaration, to: &code)
        code.line("\(field.jsonName): \(type(of: field));")
      }
    }
    code.line("}>;")
  }

  /// The default value is not listed, since JSON says it by leaving the field out.
  private func write(_ enumeration: EnumType, to code: inout Code) {
    code.gap()
    writeComment(of: enumeration.declaration, to: &code)
    code.line("type \(localName(of: enumeration.declaration.fullName)) =")
    let values = enumeration.values.filter { $0.number != 0 }.map { "| \"\($0.declaration.name)\"" }
    code.line("  " + (values.isEmpty ? "never" : values.joined(separator: "\n    ")) + ";")
  }

  private func writeMethods(named name: String, to code: inout Code, where belongs: (Service.Method) -> Bool)
  {
    code.gap()
    code.block("interface \(name)") { code in
      for service in files.flatMap(\.services) {
        for method in service.methods where belongs(method) {
          let path = "\(service.declaration.name)/\(method.declaration.name)"
          writeComment(of: method.declaration, to: &code)
          code.line("\"\(path)\": { request: \(type(method.request)); reply: \(type(method.response)) };")
        }
      }
    }
  }

  private func writeComment(of declaration: Declaration, to code: inout Code) {
    guard !declaration.comment.isEmpty else { return }
    let text = declaration.comment.joined(separator: " ").replacing("*/", with: "*\\/")
    code.line("/** \(text) */")
  }

  private func type(of field: Field) -> String {
    switch field.shape {
    case .plain, .optional, .oneof: type(field.type)
    case .repeated: "\(type(field.type))[]"
    case .map: "Record<string, \(type(field.type))>"
    }
  }

  private func type(_ reference: TypeReference) -> String {
    switch reference {
    case .scalar(.bool): "boolean"
    case .scalar(.double), .scalar(.float): "number"
    case .scalar(.int32), .scalar(.uint32), .scalar(.sint32), .scalar(.fixed32), .scalar(.sfixed32): "number"
    // JSON quotes 64-bit integers, and holds bytes in base64.
    case .scalar: "string"
    case .message(let name) where Self.textualTypes.contains(name): "string"
    case .message(let name), .enumeration(let name), .unresolved(let name, _): localName(of: name)
    }
  }

  /// A type of another package is `unknown`. A nested one is `Outer_Inner`.
  private func localName(of fullName: String) -> String {
    let prefix = "\(files.first?.package ?? "")."
    guard fullName.hasPrefix(prefix) else { return "unknown" }
    return String(fullName.dropFirst(prefix.count).replacing(".", with: "_"))
  }
}
