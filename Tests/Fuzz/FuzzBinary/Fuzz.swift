import MoveJoinModels
import TestSchemas
import WireFormat

@_cdecl("LLVMFuzzerTestOneInput")
public func fuzz(_ start: UnsafePointer<UInt8>?, _ count: Int) -> CInt {
  let input = Array(UnsafeBufferPointer(start: start, count: count))
  check(Everything.self, input)
  check(Activities.self, input)
  return 0
}

/// What decodes must encode to bytes that decode to the same, and any JSON of it must be readable.
private func check<M: WireFormat.Message>(_: M.Type, _ input: [UInt8]) {
  let message: M
  do { message = try M(protobuf: input) } catch {
    return precondition((0...input.count).contains(error.offset))
  }
  let bytes = message.protobuf()
  precondition((try? M(protobuf: bytes))?.protobuf() == bytes)
  guard let json = try? message.json(anyTypes: [M.self]) else { return }
  precondition((try? M(json: json, anyTypes: [M.self])) != nil)
}
