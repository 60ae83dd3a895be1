import Foundation
import TestSchemas
import Testing
import WireFormat

@Suite struct WellKnownTests {
  @Test func timestamps() throws {
    try expectJSON(Everything(time: Timestamp(seconds: -62_135_596_800)), #"{"time":"0001-01-01T00:00:00Z"}"#)
    try expectJSON(
      Everything(time: Timestamp(seconds: -1, nanos: 1000)), #"{"time":"1969-12-31T23:59:59.000001Z"}"#)
    #expect(try parse(#"{"time":"1970-01-01T02:30:00.5+02:30"}"#).time == Timestamp(nanos: 500_000_000))
  }

  @Test func theCalendarAgreesWithTheCLibrary() throws {
    var random = Seeded()
    for _ in 0..<3000 {
      var (seconds, parts) = (Int.random(in: -62_135_596_800...253_402_300_799, using: &random), tm())
      gmtime_r(&seconds, &parts)
      let time = String(
        format: "%04d-%02d-%02dT%02d:%02d:%02dZ", parts.tm_year + 1900, parts.tm_mon + 1, parts.tm_mday,
        parts.tm_hour, parts.tm_min, parts.tm_sec)
      try expectJSON(Everything(time: Timestamp(seconds: Int64(seconds))), #"{"time":"\#(time)"}"#)
    }
  }

  @Test(arguments: [
    "2027-02-29T00:00:00Z", "2100-02-29T00:00:00Z", "2027-04-31T00:00:00Z", "2027-01-01T24:00:00Z",
    "2027-01-01T00:00:60Z", "2027-01-01T00:00:00", "2027-01-01 00:00:00Z", "2027-01-01T00:00:00.Z",
    "2027-01-01T00:00:00.1234567891Z", "0001-01-01T00:00:00+00:01", "2027-01-01T00:00:00Z ", "2027-01-01",
  ])
  func impossibleTimesAreRefused(time: String) {
    #expect(#expect(throws: WireError.self) { try parse(#"{"time":"\#(time)"}"#) }?.field == "time")
  }

  @Test func otherForms() throws {
    try expectJSON(Everything(duration: .init(nanos: -500_000_000)), #"{"duration":"-0.500s"}"#)
    try expectJSON(Everything(mask: FieldMask(paths: ["starts_at", "a.b_c"])), #"{"mask":"startsAt,a.bC"}"#)
    try expectJSON(Everything(mask: FieldMask()), #"{"mask":""}"#)
    try expectJSON(Everything(wrapped: .init(), nothing: .init()), #"{"wrapped":"0","nothing":{}}"#)
    try expectJSON(Everything(value: .init(kind: .nullValue(.nullValue))), #"{"value":null}"#)
    let tree = #"{"object":{"a":[1.5,"NaN",true,null,{}]}}"#
    #expect(try text(parse(tree)) == tree)
  }

  @Test func anyHoldsAMessage() throws {
    let packed = ProtobufAny(packing: Everything(int32: 1))
    let type = #""@type":"type.googleapis.com/wiretest.Everything""#
    try expectJSON(Everything(packed: packed), #"{"packed":{\#(type),"int32":1}}"#)
    try expectJSON(
      Everything(packed: ProtobufAny(packing: ProtobufDuration(seconds: 1))),
      #"{"packed":{"@type":"type.googleapis.com/google.protobuf.Duration","value":"1s"}}"#)
    #expect(try parse(#"{"packed":{"int32":1,\#(type)}}"#).packed == packed)
    #expect(try packed.unpack(as: Everything.self) == Everything(int32: 1))
    #expect(try packed.unpack(as: Timestamp.self) == nil)
    #expect(throws: WireError.self) { try packed.json() }
  }

  @Test(arguments: [
    (Everything(child: Everything(time: Timestamp(seconds: .max))), "child.time"),
    (Everything(time: Timestamp(nanos: -1)), "time"),
    (Everything(duration: .init(seconds: .min)), "duration"),
    (Everything(duration: .init(seconds: 1, nanos: -1)), "duration"),
    (Everything(mask: FieldMask(paths: ["a_1"])), "mask"),
    (Everything(value: .init(kind: .numberValue(.nan))), "value"),
    (Everything(packed: ProtobufAny(typeURL: "/wiretest.Everything", value: [0])), "packed"),
  ])
  func whatJSONCannotExpressIsRefused(message: Everything, field: String) {
    #expect(#expect(throws: WireError.self) { try text(message) }?.field == field)
  }
}
