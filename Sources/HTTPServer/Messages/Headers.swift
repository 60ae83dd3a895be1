/// Header fields, in order, with their names in lower case.
///
/// Nothing that is added can break out of its field: control characters in a value become spaces, and a
/// field whose name is not a token is dropped.
package struct Headers: Sendable, Equatable, ExpressibleByDictionaryLiteral {
  /// Names and values by turns, each ending in NUL: one allocation, which the C libraries can read as it is.
  private var storage: [UInt8] = []

  package init() {}

  package init(dictionaryLiteral fields: (String, String)...) {
    for (name, value) in fields { add(name, value) }
  }

  package var isEmpty: Bool { storage.isEmpty }

  package var fields: [(name: String, value: String)] {
    var fields: [(String, String)] = []
    forEachField { fields.append(($0.text, $1.text)) }
    return fields
  }

  /// A field that is repeated reads as one list. Setting replaces every field of that name.
  package subscript(lowerCaseName: String) -> String? {
    get {
      lowerCaseName.withBytes { wanted in
        var found: String?
        forEachField { name, value in
          guard name.equals(wanted) else { return }
          if found == nil {
            found = value.text
            return
          }
          found?.append(name.equals("cookie") ? "; " : ", ")
          found?.append(value.text)
        }
        return found
      }
    }
    set {
      if self[lowerCaseName] != nil {
        var kept = Headers()
        lowerCaseName.withBytes { unwanted in forEachField { if !$0.equals(unwanted) { kept.add($0, $1) } } }
        self = kept
      }
      if let newValue { add(lowerCaseName, newValue) }
    }
  }

  package mutating func add(_ name: String, _ value: String) {
    _ = name.withBytes { name in value.withBytes { add(name, $0) } }
  }

  package mutating func add(contentsOf other: Headers) {
    if isEmpty { self = other } else { storage += other.storage }
  }

  var byteCount: Int { storage.count }

  /// Returns whether the field was well formed.
  @discardableResult
  mutating func add(_ name: Bytes, _ value: Bytes) -> Bool {
    guard !name.isEmpty, name.allSatisfy(\.isToken) else { return false }
    var value = value[...]
    while value.last?.isBlank == true { value.removeLast() }
    while value.first?.isBlank == true { value.removeFirst() }
    let start = storage.count
    if start == 0 { storage.reserveCapacity(224) }
    storage.append(contentsOf: repeatElement(0, count: name.count + value.count + 2))
    return storage.withUnsafeMutableBufferPointer { storage in
      var isClean = true
      for (offset, byte) in name.enumerated() {
        storage[start + offset] = byte.lowercased
      }
      for (offset, byte) in value.enumerated() {
        if byte.isControl { isClean = false }
        storage[start + name.count + 1 + offset] = byte.isControl ? 0x20 : byte
      }
      return isClean
    }
  }

  func forEachField(_ visit: (_ name: Bytes, _ value: Bytes) -> Void) {
    withFields { for (name, value) in $0 { visit(name, value) } }
  }

  func withFields<Result>(_ body: (Fields) -> Result) -> Result {
    storage.withUnsafeBufferPointer { body(Fields(rest: $0)) }
  }

  /// Borrowed names and values. A NUL follows each.
  struct Fields: Sequence, IteratorProtocol {
    fileprivate var rest: Bytes

    mutating func next() -> (name: Bytes, value: Bytes)? { rest.isEmpty ? nil : (take(), take()) }

    private mutating func take() -> Bytes {
      let text = Bytes(cString: UnsafeRawPointer(rest.baseAddress)?.assumingMemoryBound(to: CChar.self))
      rest = Bytes(rebasing: rest[(text.count + 1)...])
      return text
    }
  }
}
