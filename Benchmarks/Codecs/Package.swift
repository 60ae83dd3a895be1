// swift-tools-version: 6.2
import PackageDescription

// A package of its own, so that it measures the libraries as an app gets them.
let package = Package(
  name: "codec-bench",
  dependencies: [.package(name: "MoveJoin", path: "../..")],
  targets: [
    .executableTarget(
      name: "codec-bench",
      dependencies: [
        .product(name: "MoveJoinModels", package: "MoveJoin"),
        .product(name: "WireFormat", package: "MoveJoin"),
      ])
  ])
