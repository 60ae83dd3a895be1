import CMicrohttpd

extension Exchange {
  /// Copies the headers, and refuses what libmicrohttpd lets through but a proxy in front might frame
  /// differently, which is how one request is smuggled inside another. Returns whether a body follows.
  func readHeaders(from connection: OpaquePointer?, method: Bytes, version: Bytes) -> Bool {
    let isHTTP10 = version.equals("HTTP/1.0")
    var walk = HeaderWalk(exchange: self, end: version.address + version.count)
    withUnsafeMutablePointer(to: &walk) { walk in
      _ = MHD_get_connection_values_n(
        connection, .HEADER_KIND,
        { walk, _, name, nameSize, value, valueSize in
          let (name, value) = (Bytes(name, count: nameSize), Bytes(value, count: valueSize))
          walk?.assumingMemoryBound(to: HeaderWalk.self).pointee.add(name, value)
          return .YES
        }, walk)
    }
    walk.expect(method.address + cmhd_header_size(connection), afterLineBreaks: 2)

    var hosts = 0
    var encodings = 0
    var isDeclared = false
    request.headers.forEachField { name, _ in
      if name.equals("host") { hosts += 1 }
      if name.equals("transfer-encoding") { encodings += 1 }
      if name.equals("content-length") { isDeclared = true }
    }
    if hosts > 1 || hosts == 0 && !isHTTP10 { refuse(.malformed("Host must be given once")) }
    if encodings > 0 {
      if isDeclared { refuse(.malformed("Content-Length and Transfer-Encoding cannot both be given")) }
      // As the library sees it: with a space after it, `chunked` means another encoding.
      let encoding = Bytes(
        cString: MHD_lookup_connection_value(connection, .HEADER_KIND, "Transfer-Encoding"))
      if encodings > 1 || isHTTP10 || encoding.text.lowercased() != "chunked" {
        refuse(.malformed("Transfer-Encoding can only be chunked, in HTTP/1.1"))
      }
    }
    endHeaders(declaredLength: isDeclared ? request.headers["content-length"] : nil)
    return isDeclared || encodings > 0
  }
}

/// Before version 1.0, libmicrohttpd ends a line at a NUL, and joins a folded line to the header's *name*.
/// It parses in place, so both show as a field that does not start where the last one ended.
/// Version 1.0 refuses a NUL itself, and turns a fold into spaces, as RFC 9112 allows.
private struct HeaderWalk {
  let exchange: Exchange
  var end: Int

  mutating func add(_ name: Bytes, _ value: Bytes) {
    expect(name.address, afterLineBreaks: 1)
    end = value.address + value.count
    exchange.addHeader(name, value)
  }

  func expect(_ address: Int, afterLineBreaks count: Int) {
    guard !Microhttpd.isVersion1, !(count...2 * count).contains(address - end) else { return }
    exchange.refuse(.malformed("a header holds a NUL, or is folded over several lines"))
  }
}

extension Bytes {
  fileprivate var address: Int { Int(bitPattern: baseAddress) }
}

extension Response {
  /// The whole response, as the last on a socket that libmicrohttpd does not write to.
  func closingMessage(date: String, isHead: Bool = false) -> [UInt8] {
    closingHead(date: date, framing: "content-length: \(body.count)\r\n") + (isHead ? [] : body)
  }

  func closingHead(date: String, framing: String) -> [UInt8] {
    let reason = Bytes(cString: MHD_get_reason_phrase_for(UInt32(clamping: status))).text
    var head = Array("HTTP/1.1 \(status) \(reason)\r\ndate: \(date)\r\nconnection: close\r\n\(framing)".utf8)
    forEachHeader { name, value in
      head += name
      head += ": ".utf8
      head += value
      head += "\r\n".utf8
    }
    return head + "\r\n".utf8
  }
}
