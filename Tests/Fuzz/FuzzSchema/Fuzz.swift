import WireGenerator

/// Any text must give an error or come through the whole generator.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzz(_ start: UnsafePointer<UInt8>?, _ count: Int) -> CInt {
  let input = Array(UnsafeBufferPointer(start: start, count: count))
  guard let schema = try? Schema(paths: ["a.proto"], read: { $0 == "a.proto" ? ($0, input) : nil }) else {
    return 0
  }
  var options = SwiftOptions()
  options.catalog = "Catalog"
  precondition((try? SwiftEmitter(schema, options: options))?.files().isEmpty != true)
  precondition(!Reference(schema).markdown.isEmpty)
  return 0
}
