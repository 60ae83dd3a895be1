// Answers Google's conformance runner: messages on standard input and output, each after its length.
import Foundation
import WireFormat

func answer(_ request: ConformanceRequest) -> ConformanceResponse.Result {
  if request.messageType == FailureSet.messageName { return .protobufPayload([]) }
  guard request.messageType == TestAllTypesProto3.messageName else { return .skipped("proto2") }
  let anyTypes: [any Message.Type] = [TestAllTypesProto3.self]

  let message: TestAllTypesProto3
  do {
    switch request.payload {
    case .protobufPayload(let bytes):
      message = try TestAllTypesProto3(protobuf: bytes)
    case .jsonPayload(let text):
      let isLenient = request.testCategory == .jsonIgnoreUnknownParsingTest
      message = try TestAllTypesProto3(
        json: Array(text.utf8), ignoringUnknownFields: isLenient, anyTypes: anyTypes)
    default:
      return .skipped("neither binary nor JSON")
    }
  } catch { return .parseError(error.description) }

  do {
    return switch request.requestedOutputFormat {
    case .protobuf: .protobufPayload(message.protobuf())
    case .json: .jsonPayload(String(decoding: try message.json(anyTypes: anyTypes), as: UTF8.self))
    default: .skipped("neither binary nor JSON")
    }
  } catch { return .serializeError(error.description) }
}

while let header = try FileHandle.standardInput.read(upToCount: 4), header.count == 4 {
  let length = header.reversed().reduce(0) { $0 << 8 | Int($1) }
  let request = try ConformanceRequest(
    protobuf: Array(try FileHandle.standardInput.read(upToCount: length) ?? Data()))
  let reply = ConformanceResponse(result: answer(request)).protobuf()
  try FileHandle.standardOutput.write(
    contentsOf: (0..<4).map { UInt8(reply.count >> (8 * $0) & 0xFF) } + reply)
}
