import Foundation
import Testing
import WireGenerator

@Suite final class CommandTests {
  let root = FileManager.default.temporaryDirectory.appendingPathComponent(UUID().uuidString).path

  init() throws {
    for folder in ["in/x", "out"] {
      try FileManager.default.createDirectory(atPath: "\(root)/\(folder)", withIntermediateDirectories: true)
    }
    try write("in/x/city_list.proto", "\u{FEFF}syntax = 'proto3'; message A {}")
  }

  deinit { try? FileManager.default.removeItem(atPath: root) }

  func write(_ path: String, _ text: String) throws {
    try Data(text.utf8).write(to: URL(filePath: "\(root)/\(path)"))
  }

  func run(_ extra: String...) throws {
    try Command(arguments: ["--schemas", "\(root)/in", "--out", "\(root)/out"] + extra).run()
  }

  var output: [String]? { try? FileManager.default.contentsOfDirectory(atPath: "\(root)/out").sorted() }

  @Test func checkSeesMissingOutdatedAndLeftOverFiles() throws {
    func drift() -> String? { #expect(throws: SchemaError.self) { try run("--check") }?.description }
    #expect(drift() == "\(root)/out/CityList.generated.swift is missing or outdated")
    try run()
    try run("--check")
    try write("out/Old.generated.swift", "")
    try write("out/Mine.swift", "")
    #expect(drift() == "\(root)/out/Old.generated.swift is left over")
    try run()
    #expect(output == ["CityList.generated.swift", "Mine.swift"])
    try write("out/CityList.generated.swift", "edited")
    #expect(drift() == "\(root)/out/CityList.generated.swift is missing or outdated")
  }

  @Test func aMistakeInOneSchemaWritesNothing() throws {
    try write("in/z.proto", "syntax = 'proto3';\nmessage {")
    let error = #expect(throws: SchemaError.self) { try run() }
    #expect(error?.description == "\(root)/in/z.proto:2:9: expected a message's name, found \"{\"")
    #expect(output == [])
  }

  @Test func aFileIsNamedByEitherPath() throws {
    try run("x/city_list.proto")
    try run("--check", "\(root)/in/x/city_list.proto")
    #expect(output == ["CityList.generated.swift"])
  }

  @Test(arguments: [[], ["--out"], ["--out", "a"], ["--access", "open"], ["--colour"]])
  func badArgumentsAreRefused(arguments: [String]) {
    #expect(throws: SchemaError.self) { try Command(arguments: arguments) }
  }
}
