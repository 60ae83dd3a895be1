import Testing
import WireFormat

@testable import RPC

/// The protocols as a whole are tested with stock clients, in Tests/Python/Protocols.
struct WireTests {
  @Test(arguments: [
    ("1H", Duration.seconds(3600)), ("2M", .seconds(120)), ("3S", .seconds(3)), ("0m", .zero),
    ("5u", .microseconds(5)), ("00000006n", .nanoseconds(6)), ("99999999H", .seconds(359_999_996_400)),
  ])
  func aGRPCTimeoutHasAUnit(text: String, timeout: Duration) { #expect(Timeout.grpc(text) == timeout) }

  @Test func aConnectTimeoutIsInMilliseconds() {
    #expect(Timeout.connect("9999999999") == .milliseconds(9_999_999_999))
  }

  @Test(arguments: ["", "S", "1s", "-1", "+1S", "1.5S", "1 S", "123456789S", "12345678901", "١S", "1S, 2S"])
  func aMalformedTimeoutIsRefused(text: String) {
    #expect(Timeout.grpc(text) == nil)
    #expect(Timeout.connect(text) == nil)
  }

  @Test func framesAreTakenOnlyWhenTheyAreWhole() {
    let frame = Frame(flags: 1, payload: [7, 8])
    #expect(frame.bytes == [1, 0, 0, 0, 2, 7, 8])
    var input = (frame.bytes + [0, 0, 0, 0, 0] + [0, 255, 255, 255, 255, 9])[...]
    #expect((0..<3).map { _ in Frame.take(from: &input) } == [frame, Frame(payload: []), nil])
    #expect(input.count == 6)
  }

  @Test(arguments: [("", ""), ("f", "Zg=="), ("fo", "Zm8="), ("foo", "Zm9v"), ("foob", "Zm9vYg==")])
  func base64MatchesRFC4648(plain: String, padded: String) {
    let (plain, padded) = (Array(plain.utf8), Array(padded.utf8))
    let unpadded = padded.filter { $0 != UInt8(ascii: "=") }
    #expect([true, false].map { Base64.encode(plain, padded: $0) } == [padded, unpadded])
    #expect([padded, unpadded, padded + padded].map(Base64.decode) == [plain, plain, plain + plain])
  }

  @Test func base64TakesBothAlphabetsAndNothingElse() {
    let decoded = ["+/8", "-_8", "A", "AA A"].map { Base64.decode(Array($0.utf8)) }
    #expect(decoded == [[251, 255], [251, 255], nil, nil])
  }
}
