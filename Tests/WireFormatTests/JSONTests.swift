import TestSchemas
import Testing
import WireFormat

@Suite struct JSONTests {
  @Test func canonicalForms() throws {
    try expectJSON(Everything(), "{}")
    try expectJSON(
      Everything(int32: .min, uint64: .max), #"{"int32":-2147483648,"uint64":"18446744073709551615"}"#)
    try expectJSON(Everything(float: 0.1, double: -.infinity), #"{"float":0.1,"double":"-Infinity"}"#)
    try expectJSON(
      Everything(doubles: [0, -0.0, 5, 1e300, 50.4501]), #"{"doubles":[0,-0.0,5,1e+300,50.4501]}"#)
    try expectJSON(Everything(text: "\"\\\n\u{1}\u{1F}é"), #"{"text":"\"\\\n\u0001\u001fé"}"#)
    try expectJSON(Everything(data: [0xFB, 0xFF]), #"{"data":"+/8="}"#)
    try expectJSON(Everything(colours: [.crimson, .init(rawValue: 9)]), #"{"colours":["COLOUR_RED",9]}"#)
    try expectJSON(Everything(maybe: 0, maybeText: ""), #"{"maybe":0,"maybeText":""}"#)
    try expectJSON(
      Everything(leafByID: [1: .init(), -1: .init()], flags: [true: .red]),
      #"{"leafById":{"-1":{},"1":{}},"flags":{"true":"COLOUR_RED"}}"#)
    try expectJSON(Everything(choice: .chosenNull(.nullValue)), #"{"chosenNull":null}"#)
    try expectJSON(Everything(last: 1), #"{"the \u0022last\u0022":1}"#)
  }

  @Test(arguments: [
    ("\u{FEFF} {\r\n\t\"int32\" : 1 } \n", Everything(int32: 1)),
    (#"{"maybe_text":"a","int\u00332":"1e2","int64":1.0}"#, Everything(int32: 100, int64: 1, maybeText: "a")),
    (#"{"int64":9223372036854775807,"uint32":-0}"#, Everything(int64: .max)),
    (#"{"int32":100000000000000000000000000e-26,"int64":0e99999999999999999999}"#, Everything(int32: 1)),
    (#"{"text":null,"child":null,"numbers":null,"counts":null,"maybe":null}"#, Everything()),
    (#"{"text":"\ud83d\ude00\/","data":"-_8"}"#, Everything(text: "😀/", data: [0xFB, 0xFF])),
    (#"{"colours":["COLOUR_CRIMSON",-1]}"#, Everything(colours: [.red, .infrared])),
    (#"{"chosenText":null,"chosenNumber":1}"#, Everything(choice: .chosenNumber(1))),
    (#"{"the \"last\"":1}"#, Everything(last: 1)),
  ])
  func otherSpellings(json: String, message: Everything) throws { #expect(try parse(json) == message) }

  @Test(arguments: [
    "", " 1", "1 ", "+1", "01", "1.", ".1", "1e", "0x10", "1_0", "1,0", "١", "1.5", "1e-1", "NaN", "--1",
    "9223372036854775808", "-9223372036854775809", "18446744073709551616", "1.00000000000000000000001",
    "1e19",
  ])
  func malformedIntegersAreRefused(number: String) {
    #expect(#expect(throws: WireError.self) { try parse(#"{"int64":"\#(number)"}"#) }?.field == "int64")
  }

  @Test(arguments: [
    ("", "the JSON ends too early at byte 0"),
    ("null", "expected an object at byte 0"),
    ("{\0}\0", "expected UTF-8, not UTF-16 at byte 0"),
    ("{}{}", "more text after the end of the JSON value at byte 2"),
    (#"{"int32":1,}"#, "expected a quoted key at byte 11"),
    (#"{"child":{"hunter2":1}}"#, "unknown field in child at byte 10"),
    (#"{"maybeText":"","maybe_text":""}"#, "duplicate key in maybe_text at byte 16"),
    (#"{"counts":{"a":1,"a":2}}"#, "duplicate key in counts at byte 17"),
    (#"{"chosenText":"","chosenNumber":1}"#, "a second field of the same oneof in chosen_number at byte 32"),
    (#"{"leaves":[{},{"values":[1,-1]}]}"#, "integer out of range in leaves[1].values[1] at byte 27"),
    (#"{"texts":[null]}"#, "expected a string in texts[0] at byte 10"),
    (#"{"colour":"hunter2"}"#, "unknown enum value in colour at byte 10"),
    (#"{"float":3.5e38}"#, "expected a number in the range of a float in float at byte 9"),
    (#"{"double":"inf"}"#, "expected a number in the range of a double in double at byte 10"),
    (#"{"bool":"true"}"#, "expected true or false in bool at byte 8"),
    (#"{"data":"A"}"#, "invalid base64 in data at byte 8"),
    (#"{"text":"\ud83d"}"#, "invalid escape in a string in text at byte 9"),
    ("{\"text\":\"a\nb\"}", "unescaped control character in a string in text at byte 10"),
    (#"{"text":"hunter2"#, "the JSON ends too early in text at byte 16"),
  ])
  func faultsAreNamedAndNotQuoted(json: String, description: String) {
    #expect(#expect(throws: WireError.self) { try parse(json) }?.description == description)
  }

  @Test func unknownNamesCanBeIgnored() throws {
    let json = #"""
      {"new": {"a": [1e9, "\n", null, true]}, "colour": "NEW", "colours": ["NEW", 1], "flags": {"true": "NEW"}}
      """#
    #expect(try parse(json, lenient: true) == Everything(colours: [.red]))
    #expect(throws: WireError.self) { try parse(#"{"new":[1,]}"#, lenient: true) }
  }

  @Test func doublesAreShortestAndExact() throws {
    var random = Seeded()
    for _ in 0..<3000 {
      let short = Double(
        "\(Int.random(in: -999_999_999_999...999_999_999_999, using: &random))e-\(random.next() % 16)")
      for value in [try #require(short), Double(bitPattern: random.next())] where value.isFinite {
        let digits =
          value.description.hasSuffix(".0") ? String(value.description.dropLast(2)) : value.description
        try expectJSON(Everything(double: value), #"{"double":\#(digits)}"#)
      }
    }
  }

  @Test func integersOfEveryLength() throws {
    var random = Seeded()
    for shift in 0..<2000 {
      let value = random.next() >> (shift % 64) | 1
      try expectJSON(Everything(uint64: value), #"{"uint64":"\#(value)"}"#)
    }
  }

  @Test func everyASCIICharacterAtEveryPlaceInAWord() throws {
    for code in UInt8(0)..<128 {
      for place in 0..<9 {
        let message = Everything(
          text: String(repeating: "#", count: place) + "\(Unicode.Scalar(code))!é]     ")
        #expect(try parse(text(message)) == message)
        #expect(try message.json().allSatisfy { $0 >= 0x20 })
      }
    }
  }
}
