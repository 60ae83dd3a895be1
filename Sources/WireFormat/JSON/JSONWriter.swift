/// Writes compact JSON. Every member and element is followed by a comma, and `close` takes back the last.
@_spi(Generated) public struct JSONWriter: ~Copyable {
  @usableFromInline var output = ForwardBuffer()
  @usableFromInline var depth = 0
  let anyTypes: [any Message.Type]

  init(anyTypes: [any Message.Type]) { self.anyTypes = anyTypes }

  @usableFromInline func error(_ cause: StaticString) -> WireError { WireError(cause, at: output.count) }

  @inlinable @inline(__always)
  mutating func open(_ bracket: Unicode.Scalar) throws(WireError) {
    guard depth < nestingLimit else { throw error("nested more than 100 deep") }
    depth &+= 1
    output.append(bracket)
  }

  @inlinable @inline(__always)
  mutating func close(_ bracket: Unicode.Scalar) {
    depth &-= 1
    output.removeLast(if: ",")
    output.append(bracket)
  }

  @inlinable @inline(__always)
  mutating func member(
    _ key: StaticString, _ name: StaticString, value: (inout JSONWriter) throws(WireError) -> Void
  ) throws(WireError) {
    output.append("\"")
    output.append(text: key)
    output.append(text: "\":")
    do { try value(&self) } catch { throw error.inside(name.description) }
    output.append(",")
  }

  @inlinable mutating func writeArray<T: FieldType>(_: T, _ list: [T.Value]) throws(WireError) {
    try open("[")
    for index in list.indices {
      do { try list.lend(at: index) { value throws(WireError) in try T.write(value, to: &self) } } catch {
        throw error.inside(index: index)
      }
      output.append(",")
    }
    close("]")
  }

  @inlinable mutating func writeObject<K: MapKeyType, V: FieldType>(
    _: K, _: V, _ map: [K.Value: V.Value]
  ) throws(WireError) {
    try open("{")
    for (key, value) in map.sorted(by: { K.precedes($0.key, $1.key) }) {
      K.writeKey(key, to: &self)
      output.append(":")
      try V.write(value, to: &self)
      output.append(",")
    }
    close("}")
  }
}

// What generated code calls for each field.
@_spi(Generated) extension JSONWriter {
  /// The key, and the schema's name for errors.
  public typealias Key = (json: StaticString, name: StaticString)

  @inlinable @inline(__always)
  public mutating func write<T: FieldType>(_ type: T, _ value: T.Value, key: Key) throws(WireError) {
    if !T.isDefault(value) { try write(type, present: value, key: key) }
  }

  @inlinable @inline(__always)
  public mutating func write<T: FieldType>(_ type: T, optional value: T.Value?, key: Key) throws(WireError) {
    if let value { try write(type, present: value, key: key) }
  }

  @inlinable @inline(__always)
  public mutating func write<T: FieldType>(_: T, present value: T.Value, key: Key) throws(WireError) {
    try member(key.json, key.name) { writer throws(WireError) in try T.write(value, to: &writer) }
  }

  @inlinable public mutating func write<T: FieldType>(_ type: T, repeated list: [T.Value], key: Key)
    throws(WireError)
  {
    guard !list.isEmpty else { return }
    try member(key.json, key.name) { writer throws(WireError) in try writer.writeArray(type, list) }
  }

  @inlinable public mutating func write<K: MapKeyType, V: FieldType>(
    _ keyType: K, _ valueType: V, map: [K.Value: V.Value], key: Key
  ) throws(WireError) {
    guard !map.isEmpty else { return }
    try member(key.json, key.name) { writer throws(WireError) in
      try writer.writeObject(keyType, valueType, map)
    }
  }
}
