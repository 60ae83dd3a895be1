import CPostgres

extension SQL {
  var parameterTypes: [Oid] {
    pieces.compactMap { if case .parameter(let type, _) = $0 { type } else { nil } }
  }

  /// Hands the statement to libpq, with binary parameters and results. Returns whether libpq took it.
  func send(on handle: OpaquePointer, preparedAs name: String?) -> Bool {
    let binary: Int32 = 1
    // The spare byte gives an empty value an address: a null pointer would mean NULL.
    return (parameterBytes.isEmpty ? [0] : parameterBytes).withUnsafeBytes { bytes in
      var next = bytes.baseAddress?.assumingMemoryBound(to: CChar.self)
      var values: [UnsafePointer<CChar>?] = []
      var lengths: [Int32] = []
      values.reserveCapacity(pieces.count)
      lengths.reserveCapacity(pieces.count)
      for case .parameter(_, let length) in pieces {
        values.append(length == nil ? nil : next)
        lengths.append(Int32(clamping: length ?? 0))
        next = next?.advanced(by: length ?? 0)
      }
      let formats = [Int32](repeating: binary, count: values.count)
      let count = Int32(clamping: values.count)
      guard let name else {
        return PQsendQueryParams(handle, text, count, parameterTypes, values, lengths, formats, binary) == 1
      }
      return PQsendQueryPrepared(handle, name, count, values, lengths, formats, binary) == 1
    }
  }
}
