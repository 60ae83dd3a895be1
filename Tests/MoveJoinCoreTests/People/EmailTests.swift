import MoveJoinCore
import Testing

@Suite struct EmailTests {
  @Test(arguments: [
    "x@müller.example", "X@MÜLLER.example", "x@mu\u{308}ller.example", "x@xn--mller-kva.example",
    "x@XN--MLLER-KVA.EXAMPLE", "x@ｍüller。example", "\u{200B}x@müller.example\u{FEFF}",
  ])
  func everySpellingIsOneMailAddress(typed: String) throws {
    let address = try EmailAddress(typed)
    #expect(address.key == "x@müller.example")
    #expect(address.domain.ascii == "xn--mller-kva.example")
    let lookup = try #require(EmailLookup(typed))
    #expect(lookup.sharedKey == address.key)
    #expect(Set(lookup.keys).isSuperset(of: ["x@müller.example", "x@xn--mller-kva.example"]))
  }

  @Test func aSharpSIsNotADoubleS() throws {
    #expect(try EmailAddress("x@straße.example").domain.ascii == "xn--strae-oqa.example")
  }

  @Test(arguments: ["zoe@localhost", "o'neil+a/b@ab--c.example", "оля@приклад.укр", "a@1.example"])
  func anUnusualOneIsValid(typed: String) throws {
    #expect(try EmailAddress(typed).key == typed)
  }

  @Test(arguments: [
    ("zoe@example.org/", "'/'"), ("zoe@example.org?subject=x", "'?'"), ("zoe@exam_ple.org", "'_'"),
    ("'zoe@example.org'", "'''"), ("zoe@müller.example／", "'/'"), ("zoe@-example.org", "hyphen"),
    ("zoe@example.org.", "dot"), ("zoe@example.org。", "dot"), ("zoe.@example.org", "dot"),
    ("zoe@192.0.2.1", "number"), ("zoe@xn--a.example", "valid domain"), ("mailto:zoe@example.org", "':'"),
    ("z\u{3164}oe@example.org", "U+3164"), ("zoe @example.org", "space"),
    ("zoe@\(String(repeating: "a", count: 64)).org", "63"),
  ])
  func oneThatCannotBeDeliveredIsRefusedWithTheCause(typed: String, cause: String) {
    let failure = #expect(throws: Failure.self) { try EmailAddress(typed) }
    #expect(failure?.field == "email")
    #expect(failure?.message.contains(cause) == true)
  }

  @Test(arguments: [
    "zoe@example.org/", "zoe@exam_ple.org", "x@xn--mller-kva.example", "x@müller.example", "x@ｅxample.org",
    "zoe@example.org\u{3164}",
  ])
  func aStoredSpellingIsTriedFirst(stored: String) {
    #expect(EmailLookup(" \(stored.uppercased()) ")?.keys.first == stored)
  }

  @Test(arguments: ["", "42", "a@b@c", "ann@example.org\0", String(repeating: "a", count: 300) + "@b"])
  func noAccountHasWhatWasNeverAMailAddress(typed: String) {
    #expect(EmailLookup(typed) == nil)
  }
}
