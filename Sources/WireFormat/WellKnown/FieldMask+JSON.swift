// One string of paths in camel case: "title,startsAt".
@_spi(Generated) extension FieldMask {
  public static var jsonForm: JSONForm { .special }

  public mutating func readJSON(from reader: inout JSONReader) throws(WireError) {
    let start = reader.input.offset
    let text = try reader.readString().utf8
    guard !text.contains(UInt8(ascii: "_")) else {
      throw WireError("expected a field mask's paths in camel case, without underscores", at: start)
    }
    let mostPaths = 1 + text.count { $0 == UInt8(ascii: ",") }
    try reader.budget.spend(mostPaths * MemoryLayout<String>.stride, at: start)
    paths = text.split(separator: UInt8(ascii: ",")).map { path in
      var name: [UInt8] = []
      for byte in path {
        if isUppercase(byte) { name.append(UInt8(ascii: "_")) }
        name.append(isUppercase(byte) ? byte | caseBit : byte)
      }
      return String(decoding: name, as: UTF8.self)
    }
  }

  public func writeJSON(to writer: inout JSONWriter) throws(WireError) {
    var text: [UInt8] = []
    for path in paths {
      guard let name = camelCase(path) else {
        throw writer.error("a field mask's path has no camel-case form")
      }
      text += text.isEmpty ? name : [UInt8(ascii: ",")] + name
    }
    writer.writeString(String(decoding: text, as: UTF8.self))
  }
}

private var caseBit: UInt8 { 0x20 }

private func isUppercase(_ byte: UInt8) -> Bool { ("A"..."Z").contains(Unicode.Scalar(byte)) }

/// Nil if reading the result would not give `path` back.
private func camelCase(_ path: String) -> [UInt8]? {
  var name: [UInt8] = []
  var bytes = path.utf8.makeIterator()
  while let byte = bytes.next() {
    if byte == UInt8(ascii: "_") {
      guard let letter = bytes.next(), isUppercase(letter ^ caseBit) else { return nil }
      name.append(letter ^ caseBit)
    } else {
      guard !isUppercase(byte), byte != UInt8(ascii: ",") else { return nil }
      name.append(byte)
    }
  }
  return name.isEmpty ? nil : name
}
