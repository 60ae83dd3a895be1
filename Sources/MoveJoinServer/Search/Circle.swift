import Glibc
import MoveJoinModels
import Postgres

/// The places within a distance of a point, on a round Earth.
struct Circle {
  /// The part of one of the database's `grid_cell`s that the circle can touch.
  struct Cell: Equatable {
    let number: Int32
    let longitudes: ClosedRange<Double>
  }

  private static let kilometresPerDegree = 111.195

  private let centre: Location
  /// In degrees.
  private let radius: Double

  init(around centre: Location, kilometres: Double) throws(Failure) {
    guard (0...200).contains(kilometres) else {
      throw .invalid("radius_km", "must be at most 200, and not negative")
    }
    self.centre = try centre.checked(as: "near")
    radius = (kilometres == 0 ? 25 : kilometres) / Self.kilometresPerDegree
  }

  var latitudes: ClosedRange<Double> {
    max(-90, centre.latitude - radius)...min(90, centre.latitude + radius)
  }

  /// Two ranges across the date line, and every longitude around a pole.
  private var longitudes: [ClosedRange<Double>] {
    guard abs(centre.latitude) + radius < 90 else { return [-180...180] }
    let reach = asin(min(1, sin(radius * .pi / 180) / cos(centre.latitude * .pi / 180))) * 180 / .pi
    let (west, east) = (centre.longitude - reach, centre.longitude + reach)
    if west <= -180 { return [-180...east, west + 360...180] }
    if east >= 180 { return [west...180, -180...east - 360] }
    return [west...east]
  }

  var cells: [Cell] {
    func indexes(_ degrees: ClosedRange<Double>, from origin: Double) -> ClosedRange<Int32> {
      Int32(degrees.lowerBound + origin)...Int32(degrees.upperBound + origin)
    }
    return indexes(latitudes, from: 90).flatMap { row in
      longitudes.flatMap { range in
        indexes(range, from: 180).map { Cell(number: row * 361 + $0, longitudes: range) }
      }
    }
  }

  /// Whether the activity `a` is inside. It multiplies no two sines: PostgreSQL refuses a product that underflows.
  var holdsActivity: SQL {
    """
    cosd(a.latitude - \(centre.latitude))
      - \(cos(centre.latitude * .pi / 180)) * cosd(a.latitude) * (1 - cosd(a.longitude - \(centre.longitude)))
      >= \(cos(radius * .pi / 180))
    """
  }
}
