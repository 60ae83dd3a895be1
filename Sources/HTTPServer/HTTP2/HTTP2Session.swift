import CNghttp2

/// nghttp2's state for one connection. It does no I/O: it takes bytes, calls its connection, and gives bytes.
final class HTTP2Session {
  private var handle: OpaquePointer?

  /// `connection` must outlive the session.
  init?(for connection: HTTP2Connection, limits: Limits) {
    var options: OpaquePointer?
    guard let callbacks = Self.callbacks, nghttp2_option_new(&options) == 0 else { return nil }
    defer { nghttp2_option_del(options) }
    nghttp2_option_set_no_closed_streams(options, 1)
    let context = Unmanaged.passUnretained(connection).toOpaque()
    guard nghttp2_session_server_new2(&handle, callbacks, context, options) == 0 else { return nil }
    let settings = [
      (NGHTTP2_SETTINGS_MAX_CONCURRENT_STREAMS, limits.streamsPerConnection),
      (NGHTTP2_SETTINGS_MAX_HEADER_LIST_SIZE, limits.headerBytes),
    ].map { nghttp2_settings_entry(settings_id: Int32($0.rawValue), value: UInt32(clamping: $1)) }
    nghttp2_submit_settings(handle, 0, settings, settings.count)
  }

  deinit { nghttp2_session_del(handle) }

  var isOver: Bool { nghttp2_session_want_read(handle) == 0 && nghttp2_session_want_write(handle) == 0 }

  /// Returns false if the connection cannot go on.
  func receive(_ bytes: Bytes) -> Bool {
    nghttp2_session_mem_recv(handle, bytes.baseAddress, bytes.count) >= 0
  }

  /// Empty if there is nothing to send; nil if the connection cannot go on. Valid until the next call.
  func nextOutput() -> Bytes? {
    var start: UnsafePointer<UInt8>?
    let count = nghttp2_session_mem_send(handle, &start)
    return count < 0 ? nil : Bytes(start, count: count)
  }

  /// With `hasBody`, the session goes on to ask the stream to `fill` its frames.
  func respond(on stream: Int32, _ response: Response, date: String, length: Int?, hasBody: Bool) {
    var added = Headers()
    added.add("date", date)
    if let length { added.add("content-length", String(length)) }
    var provider = nghttp2_data_provider()
    provider.read_callback = { _, id, frame, size, flags, _, context in
      guard let stream = HTTP2Connection.at(context)?.streams[id] else {
        return Int(NGHTTP2_ERR_TEMPORAL_CALLBACK_FAILURE.rawValue)
      }
      switch stream.fill(UnsafeMutableRawBufferPointer(start: frame, count: size)) {
      case .nothingYet: return Int(NGHTTP2_ERR_DEFERRED.rawValue)
      case .more(let count): return count
      case .last(let count, let hasTrailers):
        let noEnd = hasTrailers ? NGHTTP2_DATA_FLAG_NO_END_STREAM.rawValue : 0
        flags?.pointee |= NGHTTP2_DATA_FLAG_EOF.rawValue | noEnd
        return count
      }
    }
    withList(status: response.status, added, response.headers) { list in
      withUnsafePointer(to: provider) {
        _ = nghttp2_submit_response(handle, stream, list, list.count, hasBody ? $0 : nil)
      }
    }
  }

  func sendContinue(on stream: Int32) {
    withList(status: 100, [:]) { nghttp2_submit_headers(handle, 0, stream, nil, $0, $0.count, nil) }
  }

  func send(trailers: Headers, on stream: Int32) {
    withList(status: nil, trailers) { nghttp2_submit_trailer(handle, stream, $0, $0.count) }
  }

  func resumeBody(on stream: Int32) { nghttp2_session_resume_data(handle, stream) }

  func reset(_ stream: Int32, _ code: nghttp2_error_code) {
    nghttp2_submit_rst_stream(handle, 0, stream, code.rawValue)
  }

  /// A first GOAWAY, which asks for no new streams but refuses none (RFC 9113, section 6.8).
  func giveShutdownNotice() { nghttp2_submit_shutdown_notice(handle) }

  /// The streams that have begun go on.
  func goAway(_ code: nghttp2_error_code) {
    nghttp2_submit_goaway(handle, 0, nghttp2_session_get_last_proc_stream_id(handle), code.rawValue, nil, 0)
  }

  private func withList(
    status: Int?, _ own: Headers, _ responders: Headers = [:], _ submit: ([nghttp2_nv]) -> Void
  ) {
    var list: [nghttp2_nv] = []
    list.reserveCapacity(10)
    func add(_ name: Bytes, _ value: Bytes) {
      list.append(
        nghttp2_nv(
          name: UnsafeMutablePointer(mutating: name.baseAddress),
          value: UnsafeMutablePointer(mutating: value.baseAddress),
          namelen: name.count, valuelen: value.count, flags: 0))
    }
    String(status ?? 0).withBytes { digits in
      own.withFields { own in
        responders.withFields { responders in
          if status != nil { add(Bytes(literal: ":status"), digits) }
          for (name, value) in own { add(name, value) }
          for (name, value) in responders where !Response.reserves(name) { add(name, value) }
          submit(list)
        }
      }
    }
  }

  private nonisolated(unsafe) static let callbacks: OpaquePointer? = {
    var callbacks: OpaquePointer?
    guard nghttp2_session_callbacks_new(&callbacks) == 0 else { return nil }
    nghttp2_session_callbacks_set_on_begin_headers_callback(callbacks) { _, frame, context in
      if let frame, frame.opensStream { HTTP2Connection.at(context)?.open(stream: frame.stream) }
      return 0
    }
    nghttp2_session_callbacks_set_on_header_callback(callbacks) {
      _, frame, name, nameSize, value, valueSize, _, context in
      guard let frame, frame.opensStream else { return 0 }
      let stream = HTTP2Connection.at(context)?.streams[frame.stream]
      stream?.receive(header: Bytes(name, count: nameSize), Bytes(value, count: valueSize))
      return 0
    }
    nghttp2_session_callbacks_set_on_data_chunk_recv_callback(callbacks) { _, _, id, data, size, context in
      HTTP2Connection.at(context)?.streams[id]?.receive(body: Bytes(data, count: size))
      return 0
    }
    nghttp2_session_callbacks_set_on_frame_recv_callback(callbacks) { _, frame, context in
      guard let frame, let connection = HTTP2Connection.at(context) else { return 0 }
      if frame.opensStream { connection.streams[frame.stream]?.endHeaders(hasBody: !frame.endsStream) }
      if frame.endsStream { connection.streams[frame.stream]?.endRequest() }
      if frame.isA(NGHTTP2_RST_STREAM) { connection.countReset() }
      if frame.isA(NGHTTP2_PING), frame.has(NGHTTP2_FLAG_ACK) { connection.pingAnswered() }
      if frame.isA(NGHTTP2_SETTINGS) { connection.greeted() }
      return 0
    }
    nghttp2_session_callbacks_set_on_frame_send_callback(callbacks) { handle, frame, context in
      guard let frame else { return 0 }
      // The answer to a ping shows that the notice has arrived. Queued any earlier, the ping would overtake it.
      if frame.isShutdownNotice { nghttp2_submit_ping(handle, 0, nil) }
      // A client can provoke resets as cheaply as it can send them.
      if frame.isA(NGHTTP2_RST_STREAM), frame.pointee.rst_stream.error_code != NGHTTP2_NO_ERROR.rawValue {
        HTTP2Connection.at(context)?.countReset()
      }
      // The response is complete, so the rest of the request is not wanted (RFC 9113, section 8.1).
      if frame.endsStream, nghttp2_session_get_stream_remote_close(handle, frame.stream) == 0 {
        nghttp2_submit_rst_stream(handle, 0, frame.stream, NGHTTP2_NO_ERROR.rawValue)
      }
      return 0
    }
    nghttp2_session_callbacks_set_on_stream_close_callback(callbacks) { _, id, _, context in
      HTTP2Connection.at(context)?.closed(stream: id)
      return 0
    }
    return callbacks
  }()
}

extension UnsafePointer<nghttp2_frame> {
  fileprivate var stream: Int32 { pointee.hd.stream_id }
  fileprivate var opensStream: Bool { isA(NGHTTP2_HEADERS) && pointee.headers.cat == NGHTTP2_HCAT_REQUEST }

  fileprivate var endsStream: Bool {
    (isA(NGHTTP2_HEADERS) || isA(NGHTTP2_DATA)) && has(NGHTTP2_FLAG_END_STREAM)
  }
  fileprivate var isShutdownNotice: Bool { isA(NGHTTP2_GOAWAY) && pointee.goaway.last_stream_id == .max }

  fileprivate func has(_ flag: nghttp2_flag) -> Bool { UInt32(pointee.hd.flags) & flag.rawValue != 0 }
  fileprivate func isA(_ type: nghttp2_frame_type) -> Bool { pointee.hd.type == type.rawValue }
}

extension HTTP2Connection {
  fileprivate static func at(_ pointer: UnsafeMutableRawPointer?) -> HTTP2Connection? {
    pointer.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
  }
}
