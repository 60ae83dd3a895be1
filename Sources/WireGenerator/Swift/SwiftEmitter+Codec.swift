// The methods that read and write a message: one line for each field, with the work left to WireFormat.
extension SwiftEmitter {
  private typealias Slot = MessageLayout.Slot

  func writeCodec(of message: MessageType, to code: inout Code) {
    let slots = MessageLayout(message, names: names).slots
    code.gap()
    code.block("\(hidden)extension \(names[message.declaration.fullName])") { code in
      let entries = slots.map {
        "(\($0.field.number), \(literal($0.field.declaration.name)), \(jsonKey($0.field)))"
      }
      code.list("\(access)static let wireFields = \(names.runtime("FieldTable"))([", entries, "])")
      writeBinaryReader(slots, to: &code)
      writeBinaryWriter(slots, to: &code)
      guard !slots.isEmpty else { return }
      writeJSONReader(slots, to: &code)
      writeJSONWriter(slots, to: &code)
    }
  }

  private func writeBinaryReader(_ slots: [Slot], to code: inout Code) {
    code.gap()
    code.block(
      "\(access)mutating func readBinary(from reader: inout \(names.runtime("BinaryReader"))) \(throwing)"
    ) {
      $0.block("while let field = try reader.nextField()") { code in
        code.line("switch field {")
        for slot in slots { writeBinaryCases(slot, to: &code) }
        code.line("default: try reader.keep(field, in: &unknownFields)")
        code.line("}")
      }
    }
  }

  private func writeBinaryCases(_ slot: Slot, to code: inout Code) {
    let (field, type) = (slot.field, fieldType(slot.field))
    let wireType = if case .map = field.shape { "delimited" } else { field.type.wireType }
    let head = "case (\(field.number), .\(wireType)):"
    guard let name = slot.oneofCase else {
      code.line("\(head) try reader.read(\(type), \(label(field) ?? "into"): &\(slot.storage))")
      // A list may come packed or not, whatever the schema says.
      if field.isPackable {
        code.line("case (\(field.number), .delimited): try reader.read(\(type), packed: &\(slot.storage))")
      }
      return
    }
    code.line(head)
    code.indented { code in
      code.line("var value: \(names.swiftType(field.type))?")
      if field.type.isMessage {
        code.line("if case .\(name)(let earlier) = \(slot.storage).take() { value = earlier }")
      }
      code.line("try reader.read(\(type), optional: &value)")
      code.line("\(slot.storage) = value.map { .\(name)($0) }")
    }
  }

  private func writeBinaryWriter(_ slots: [Slot], to code: inout Code) {
    code.gap()
    code.block("\(access)func writeBinary(to writer: inout \(names.runtime("BinaryWriter")))") { code in
      code.line("writer.write(unknownFields)")
      for slot in slots.reversed() {
        let label = slot.field.isPacked ? "packed" : label(slot.field)
        code.line(writing(slot, call: "writer.write", label: label, last: "field: \(slot.field.number)"))
      }
    }
  }

  private func writeJSONReader(_ slots: [Slot], to code: inout Code) {
    let parameters = "field: \(names.swift("Int")), from reader: inout \(names.runtime("JSONReader"))"
    code.gap()
    code.block("\(access)mutating func readJSON(\(parameters)) \(throwing)") { code in
      code.line("switch field {")
      for slot in slots {
        let call =
          "try reader.read(\(fieldType(slot.field)), \(label(slot.field) ?? "into"): &\(slot.storage))"
        code.line("case \(slot.field.number): \(call)" + (slot.oneofCase.map { " { .\($0)($0) }" } ?? ""))
      }
      code.line("default: break")
      code.line("}")
    }
  }

  private func writeJSONWriter(_ slots: [Slot], to code: inout Code) {
    code.gap()
    code.block("\(access)func writeJSONFields(to writer: inout \(names.runtime("JSONWriter"))) \(throwing)") {
      code in
      for slot in slots {
        let key = "key: (\(jsonKey(slot.field)), \(literal(slot.field.declaration.name)))"
        code.line(writing(slot, call: "try writer.write", label: label(slot.field), last: key))
      }
    }
  }

  private func writing(_ slot: Slot, call: String, label: String?, last: String) -> String {
    let type = fieldType(slot.field)
    guard let name = slot.oneofCase else {
      return "\(call)(\(type), \(label.map { "\($0): " } ?? "")\(slot.storage), \(last))"
    }
    return "if case .\(name)(let value) = \(slot.storage) { \(call)(\(type), present: value, \(last)) }"
  }

  /// The argument label by which the readers and writers know how a field holds its values.
  private func label(_ field: Field) -> String? {
    switch field.shape {
    case .plain: field.type.isMessage ? "optional" : nil
    case .optional: "optional"
    case .repeated: "repeated"
    case .map: "map"
    case .oneof: "oneof"
    }
  }

  private func fieldType(_ field: Field) -> String {
    let value =
      switch field.type {
      case .message(let name): ".message(\(names[name]).self)"
      case .enumeration(let name): ".enumeration(\(names[name]).self)"
      default: ".\(field.type.name)"
      }
    return if case .map(let key) = field.shape { ".\(key.rawValue), \(value)" } else { value }
  }

  /// A literal of the field's key as it stands between JSON's quotes.
  private func jsonKey(_ field: Field) -> String {
    let parts = field.jsonName.unicodeScalars.map { scalar in
      guard scalar < " " || scalar == "\"" || scalar == "\\" else { return String(scalar) }
      return "\\u" + String(scalar.value + 0x10000, radix: 16).dropFirst()
    }
    return literal(parts.joined())
  }
}
