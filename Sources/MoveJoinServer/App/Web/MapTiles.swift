import Foundation
package import MoveJoinCore

/// Where browsers get the pictures for the map. The server itself never calls there.
package struct MapTiles: Sendable {
  package static let openStreetMap = "https://tile.openstreetmap.org/{z}/{x}/{y}.png"

  let url: String
  let attribution: String
  /// The host, as a Content-Security-Policy names it.
  let source: String

  package init(url: String, attribution: String?) throws(BadSetting) {
    let shape = /(https?:\/\/)(\{s\}\.)?([A-Za-z0-9.-]+(?::[0-9]{1,5})?)\/[!-~]*/
    guard let match = url.wholeMatch(of: shape), url.contains("{z}"), url.contains("{x}"),
      url.contains(/\{-?y\}/),
      !url.replacing(/\{(?:[sxyzr]|-y)\}/, with: "").contains("{")
    else {
      throw BadSetting("--tile-url must be off, or like https://tiles.example.org/{z}/{x}/{y}.png")
    }
    self.url = url
    self.attribution = attribution ?? "© OpenStreetMap contributors"
    source = "\(match.1)\(match.2 == nil ? "" : "*.")\(match.3)"
  }
}
