// PageToken.swift is a link to the server's file, which spares building the whole server with sanitizers.

/// A token that parses has only one spelling, and holds numbers that are safe to bind.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzz(_ start: UnsafePointer<UInt8>?, _ count: Int) -> CInt {
  let text = String(decoding: UnsafeBufferPointer(start: start, count: count), as: UTF8.self)
  guard let token = PageToken(text) else { return 0 }
  precondition(token.text.utf8.elementsEqual(text.utf8) && PageToken(token.text) == token)
  precondition((0..<1 << 60).contains(token.position) && token.id >= 0)
  return 0
}
