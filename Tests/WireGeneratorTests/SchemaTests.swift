import Testing
import WireGenerator

/// The schema "a.proto", with the syntax line before `body`. It may import the others.
func load(_ body: String, others: [String: String] = [:]) throws(SchemaError) -> Schema {
  let files = others.merging(["a.proto": body]) { $1 }
  return try Schema(paths: ["a.proto"]) { path in
    files[path].map { (path, Array("syntax = \"proto3\";\n\($0)".utf8)) }
  }
}

func swift(_ body: String, others: [String: String] = [:]) throws -> String {
  try SwiftEmitter(load(body, others: others), options: SwiftOptions()).files().values.joined()
}

@Suite struct SchemaTests {
  @Test(arguments: [
    ("message A { int32 a = 1 }", "2:25: expected \";\", found \"}\""),
    ("message A {\n  int32 a = 1;", "3:15: expected \"}\", found the end of the file"),
    ("message A { B b = 1; }", "2:13: unknown type B; is its file imported?"),
    ("message A { int32 a = 0; }", "2:23: a field number must be an integer from 1 to 536870911"),
    (
      "message A { int32 a = 99999999999999999999; }",
      "2:23: a field number must be an integer from 1 to 536870911"
    ),
    ("message A { int32 a = 19000; }", "2:23: protobuf keeps the field numbers 19000 to 19999 for itself"),
    ("message A { int32 a = 1; bool b = 1; }", "2:31: b has the number 1, which a already has"),
    ("message A { int32 a = 1; bool a = 2; }", "2:31: A.a is already defined in a.proto"),
    ("message A { int32 a_b = 1; bool aB = 2; }", "2:33: aB and a_b have the same name in JSON"),
    ("message A { reserved 1 to max; bool a = 7; }", "2:37: the number 7 is reserved"),
    ("message A { reserved 'a'; bool a = 7; }", "2:32: the name a is reserved"),
    ("message A { reserved 5 to 2; }", "2:27: a range's end must be an integer from 5 to 536870911"),
    ("message A { required bool a = 1; }", "2:13: \"required\" is proto2, which is not supported"),
    ("message A { bool a = 1 [default = true]; }", "2:18: default values are proto2, which is not supported"),
    ("message A { bool a = 1 [packed = true]; }", "2:18: only a repeated number, bool or enum can be packed"),
    ("message A { bool a = 1 [json_nam = 'b']; }", "2:25: unknown option json_nam"),
    ("message A { bool a = 1 [deprecated = 1]; }", "2:25: the option deprecated takes false or true"),
    ("message A { map<float, A> a = 1; }", "2:17: a map's key must be an integer, a bool or a string"),
    (
      "message A { oneof a { repeated A b = 1; } }",
      "2:23: a oneof's field cannot be optional, repeated or a map"
    ),
    ("message A {} extend A {}", "2:21: proto3 allows extend only for custom options"),
    ("enum E { A = 1; }", "2:10: an enum's first value must be 0"),
    ("enum E {}", "2:6: an enum's first value must be 0"),
    ("enum E { A = 0; } enum F { A = 0; }", "2:28: A is already defined in a.proto"),
    (
      "enum E { A = 0; B = 0; }",
      "2:17: B has the same number as A; to allow that, add option allow_alias = true"
    ),
    ("service S { rpc M(bool) returns (bool); }", "2:17: a method takes and returns messages, not bool"),
    ("import 'b.proto';", "2:1: cannot read b.proto in any of the schema folders"),
    ("import 'a.proto';", "2:1: imports form a cycle: a.proto -> a.proto"),
    ("import '../b.proto';", "2:1: a schema's path must be relative, without \".\" or \"..\": ../b.proto"),
    ("/* é */ 'open", "2:9: this string has no end"),
    ("/* open", "2:1: this comment has no end"),
    ("option go_package = '\\q';", "2:22: invalid escape in a string"),
  ])
  func aMistakeIsReportedWithItsPlace(body: String, report: String) {
    #expect(#expect(throws: SchemaError.self) { try load(body) }?.description == "a.proto:" + report)
  }

  @Test(arguments: [
    ("syntax = \"proto2\";", "proto2 is not supported"),
    ("edition = \"2023\";", "editions are not supported"),
    ("message A {}", "a file without that line is proto2"), ("s\0y\0", "save it as UTF-8"),
  ])
  func onlyProto3IsTaken(source: String, report: String) {
    let error = #expect(throws: SchemaError.self) {
      try Schema(paths: ["a.proto"]) { ($0, Array(source.utf8)) }
    }
    #expect(error?.description.contains(report) == true)
  }

  @Test func deepNestingIsRefused() {
    let body = String(repeating: "message A {\n", count: 9999)
    let error = #expect(throws: SchemaError.self) { try load(body) }
    #expect(error?.description == "a.proto:33:1: messages nest at most 31 deep")
  }

  @Test func onlyPublicImportsArePassedOn() throws {
    let (body, last) = ("import 'b.proto'; message A { C c = 1; }", "message C {}")
    #expect(
      try swift(body, others: ["b.proto": "import public 'c.proto';", "c.proto": last]).contains("var c: C?"))
    let error = #expect(throws: SchemaError.self) {
      try load(body, others: ["b.proto": "import 'c.proto';", "c.proto": last])
    }
    #expect(error?.description == "a.proto:2:31: C is defined in c.proto, which this file does not import")
  }

  @Test func namesakesInTwoPackagesNeedAPrefix() throws {
    let body = "package a; import 'b.proto'; message M { b.M other = 1; }"
    #expect(throws: SchemaError.self) { try swift(body, others: ["b.proto": "package b; message M {}"]) }
    let prefixed = "package b; option swift_prefix = 'B'; message M {}"
    #expect(try swift(body, others: ["b.proto": prefixed]).contains("var other: BM?"))
  }

  @Test func aPackageCoversWhatPrecedesIt() throws {
    #expect(try swift("message A {} package late;").contains("\"late.A\""))
  }

  @Test func customOptionsAreSkipped() throws {
    let body = """
      import "google/protobuf/descriptor.proto";
      extend google.protobuf.FieldOptions { string note = 50000; }
      message A { int32 user_ids = 1 [(note) = "x", (a.b).c = { d: { e: -1.5e-3 } }]; }
      """
    #expect(try swift(body).contains("var userIDs: Int32 = 0"))
  }

  @Test func commentsReachTheSwiftAndTheReference() throws {
    let body = """
      // Detached.

      /* First
       * line. */
      message A {\r
        // Above <b> | `<i>`.\r
        A a = 1; // Beside.\r
        bool b = 2;
      }
      """
    let code = try swift(body)
    #expect(code.contains("\n\n/// First\n/// line.\npublic struct A"))
    #expect(code.contains("  /// Above <b> | `<i>`.\n  /// Beside.\n  public var a: A?"))
    #expect(!code.contains("Detached"))
    let page = Reference(try load(body)).markdown
    #expect(page.contains("| `a` | 1 | [A](#a) | Above &lt;b> \\| `<i>`. Beside. |\n| `b` | 2 | `bool` |  |"))
  }
}
