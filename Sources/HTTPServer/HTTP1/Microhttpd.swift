import CMicrohttpd

/// The libmicrohttpd that was loaded, which need not be the one that was compiled against.
enum Microhttpd {
  /// Version 1.0 parses more strictly than 0.9, and changes when it may be called.
  static let isVersion1 = !Bytes(cString: MHD_get_version()).text.hasPrefix("0.")
}

/// A response in libmicrohttpd's own memory.
struct MicrohttpdResponse: ~Copyable {
  private let handle: OpaquePointer
  private let status: UInt32

  init?(_ response: Response, closing: Bool) {
    let handle = response.body.withUnsafeBytes { body in
      let start = UnsafeMutableRawPointer(mutating: body.baseAddress)
      return MHD_create_response_from_buffer(response.allowsBody ? body.count : 0, start, .RESPMEM_MUST_COPY)
    }
    guard let handle else { return nil }
    response.forEachHeader { name, value in
      name.withMemoryRebound(to: CChar.self) { name in
        value.withMemoryRebound(to: CChar.self) { value in
          _ = MHD_add_response_header(handle, name.baseAddress, value.baseAddress)
        }
      }
    }
    if closing { MHD_add_response_header(handle, "Connection", "close") }
    self.handle = handle
    status = UInt32(response.status)
  }

  deinit { MHD_destroy_response(handle) }

  /// Returns whether the library took it.
  func queue(on connection: OpaquePointer?) -> Bool { MHD_queue_response(connection, status, handle) == .YES }
}
