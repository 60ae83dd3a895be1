// Usage: codec-bench CODEC MESSAGE SECONDS FILE...
// Decodes the files in turn for SECONDS, then encodes for as long, and prints the nanoseconds of CPU time that
// one encoding and one decoding took. What it encodes goes to FILE.out, for checking.
// A CODEC that ends in "-once" decodes one file once, and prints the nanoseconds and the bytes of memory.
import Foundation
import MoveJoinModels
import WireFormat

let arguments = CommandLine.arguments
let trial = Trial(seconds: Double(arguments[3]) ?? 0, files: arguments[4...].map { URL(fileURLWithPath: $0) })

@MainActor func run<M: Message, Plain: Codable>(_: M.Type, _: Plain.Type) throws {
  switch arguments[1] {
  case "binary": try trial.run(load: Array.init, decode: { try M(protobuf: $0) }, encode: { $0.protobuf() })
  case "json": try trial.run(load: Array.init, decode: { try M(json: $0) }, encode: { try $0.json() })
  case "binary-once": try trial.once { try? M(protobuf: $0) }
  case "json-once": try trial.once { try? M(json: $0) }
  default:
    let (decoder, encoder) = (JSONDecoder(), JSONEncoder())
    (decoder.dateDecodingStrategy, encoder.dateEncodingStrategy) = (.iso8601, .iso8601)
    try trial.run(load: { $0 }, decode: { try decoder.decode(Plain.self, from: $0) }, encode: encoder.encode)
  }
}

switch arguments[2] {
case "City": try run(City.self, PlainCity.self)
case "Cities": try run(Cities.self, [String: [PlainCity]].self)
case "User": try run(User.self, PlainUser.self)
case "Users": try run(Users.self, [String: [PlainUser]].self)
case "ActivityType": try run(ActivityType.self, PlainActivityType.self)
case "ActivityTypes": try run(ActivityTypes.self, [String: [PlainActivityType]].self)
case "Activity": try run(Activity.self, PlainActivity.self)
case "Activities": try run(Activities.self, [String: [PlainActivity]].self)
case "ActivityParticipant": try run(ActivityParticipant.self, PlainParticipant.self)
case "ActivityParticipants": try run(ActivityParticipants.self, [String: [PlainParticipant]].self)
case "Value": try run(ProtobufValue.self, Never.self)
case "Any": try run(ProtobufAny.self, Never.self)
default: exit(2)
}
