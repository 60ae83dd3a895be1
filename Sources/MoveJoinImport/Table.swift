import MoveJoinCore

/// The columns of one kind of file. The raw value is a column's name.
protocol Column: RawRepresentable<String>, CaseIterable, Hashable, Sendable {
  static var required: [Self] { get }
  /// Other headings that it goes by, in lower case and without spaces or punctuation.
  var aliases: [String] { get }
}

/// A CSV file as a spreadsheet saves it: its separator and its header are found by the columns' names.
struct Table<Name: Column> {
  private let header: Record
  private let places: [Name: Int]
  private let records: [Record]

  /// Headings that mean nothing here.
  var ignored: [String] {
    header.cells.enumerated().filter { !$1.isEmpty && !places.values.contains($0) }.map {
      ImportError.quote($1)
    }
  }

  init(_ text: [UInt8]) throws(ImportError) {
    // A header may follow a title and blank rows. It is the first row that names the most columns.
    // Headings ignore punctuation, so `name;` names one under any separator: the one that splits it wins.
    var best: (separator: Unicode.Scalar, header: Record, places: [Name: Int])?
    for separator in ",;\t|".unicodeScalars {
      for record in Records(in: text, separator: separator).lazy.filter({ !$0.isBlank }).prefix(50) {
        let places = Self.places(in: record)
        let splitsMore =
          record.line == best?.header.line && record.cells.count > best?.header.cells.count ?? 0
        if places.count + (splitsMore ? 1 : 0) > best?.places.count ?? 0 {
          best = (separator, record, places)
        }
      }
    }
    let wanted = Name.required.map(\.rawValue).joined(separator: ", ")
    guard let best else { throw ImportError("it has no header. One row must name the columns: \(wanted)") }
    (header, places) = (best.header, best.places)
    let missing = Name.required.filter { best.places[$0] == nil }.map(\.rawValue)
    guard missing.isEmpty else {
      throw ImportError(
        line: header.line, "the header lacks \(missing.joined(separator: ", ")). It needs: \(wanted)")
    }
    let headings = header.cells.map(Self.fold)
    if let twice = places.first(where: { place in headings.count { $0 == headings[place.value] } > 1 }) {
      throw ImportError(line: header.line, "the header names \(twice.key.rawValue) twice")
    }
    records = Records(in: text, separator: best.separator).filter { record in
      let isComment =
        record.cells[0].hasPrefix("# ")
        || record.cells[0].hasPrefix("#") && record.cells.dropFirst().allSatisfy(\.isEmpty)
      return record.line > best.header.line && record.cells != best.header.cells
        && (record.hasOpenQuote || !record.isBlank && !isComment)
    }
  }

  /// `read` is given each row's cells by name. One that is absent is empty.
  func rows<Value>(_ read: ((Name) -> String) throws -> Value) throws(ImportError) -> [Value] {
    // Some programs end every row with a separator. Any other extra cell means that the rest have shifted.
    let width = header.cells.count
    let hasTrailer = records.allSatisfy { $0.cells.count == width + 1 && $0.cells.last == "" }
    return try records.readAll { record in
      guard !record.hasOpenQuote else { throw ImportError("a quote opens here and does not close.") }
      guard record.cells.count <= width || hasTrailer else {
        throw ImportError(
          "it has \(record.cells.count) cells, and the header \(width). Put quotes around a cell that holds the separator."
        )
      }
      return try read { name in places[name].flatMap { record.cells.dropFirst($0).first } ?? "" }
    }
  }

  /// A column's own name wins over an alias.
  private static func places(in record: Record) -> [Name: Int] {
    let headings = record.cells.prefix(500).map(fold)
    return Name.allCases.reduce(into: [:]) { places, name in
      places[name] = ([fold(name.rawValue)] + name.aliases).lazy.compactMap(headings.firstIndex).first
    }
  }

  private static func fold(_ heading: String) -> String {
    String(heading.unicodeScalars.prefix(100)).searchWords.joined()
  }
}
