// swift-tools-version: 6.2
import PackageDescription

// scripts/conformance copies this package to .build/conformance/testee, and generates its messages there.
let package = Package(
  name: "testee",
  platforms: [.macOS(.v13)],
  dependencies: [.package(name: "MoveJoin", path: "../../..")],
  targets: [
    .executableTarget(name: "testee", dependencies: [.product(name: "WireFormat", package: "MoveJoin")]),
    // Shows that services and awkward names compile in a package with none of MoveJoin's settings.
    .target(name: "OwnSchemas", dependencies: [.product(name: "WireFormat", package: "MoveJoin")]),
  ])
