// Lets tests in other languages drive WireFormat. Each line of input is "TYPE FROM TO BASE64", where FROM and
// TO are "binary" or "json"; each reply is "ok BASE64" or "error TEXT". The line "files" lists the descriptors.
import Foundation
import MoveJoinModels
import TestSchemas
import WireFormat

let types = MoveJoinSchema.messages + TestSchema.messages

func answer(_ words: [Substring]) throws(WireError) -> String {
  if words == ["files"] {
    let files = MoveJoinSchema.files + TestSchema.files
    return "ok " + files.map { Data($0.descriptor).base64EncodedString() }.joined(separator: " ")
  }
  guard words.count == 4, let type = types.first(where: { $0.messageName == words[0] }),
    let input = Data(base64Encoded: String(words[3])).map(Array.init)
  else { return "usage TYPE FROM TO BASE64" }
  let message =
    words[1] == "json" ? try type.init(json: input, anyTypes: types) : try type.init(protobuf: input)
  return "ok "
    + Data(words[2] == "json" ? try message.json(anyTypes: types) : message.protobuf()).base64EncodedString()
}

while let line = readLine() {
  let reply: String
  do { reply = try answer(line.split(separator: " ", omittingEmptySubsequences: false)) } catch {
    reply = "error \(error)"
  }
  FileHandle.standardOutput.write(Data((reply + "\n").utf8))
}
