import MoveJoinModels
import TestSchemas
import WireFormat

@_cdecl("LLVMFuzzerTestOneInput")
public func fuzz(_ start: UnsafePointer<UInt8>?, _ count: Int) -> CInt {
  let input = Array(UnsafeBufferPointer(start: start, count: count))
  check(Everything.self, input, isLenient: false)
  check(Everything.self, input, isLenient: true)
  check(Activities.self, input, isLenient: false)
  return 0
}

/// What decodes must come through JSON again with the same values.
private func check<M: WireFormat.Message>(_: M.Type, _ input: [UInt8], isLenient: Bool) {
  let message: M
  do { message = try M(json: input, ignoringUnknownFields: isLenient, anyTypes: [M.self]) } catch {
    return precondition((0...input.count).contains(error.offset))
  }
  guard let json = try? message.json(anyTypes: [M.self]) else { return }
  precondition((try? M(json: json, anyTypes: [M.self]))?.protobuf() == message.protobuf())
}
