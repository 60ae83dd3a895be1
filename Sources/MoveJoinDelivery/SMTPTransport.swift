import CCurl
import EventLoop

/// SMTP through libcurl. One connection carries a run of mails.
final class SMTPTransport: MailTransport, @unchecked Sendable {
  static let timeLimit = Duration.seconds(60)

  private static let isLibraryReady = curl_global_init(Int(CURL_GLOBAL_SSL)) == CURLE_OK

  private let server: SMTPServer
  private let isInterrupted = Locked(false)
  /// These two are touched only on the courier's thread.
  private var handle: UnsafeMutableRawPointer?
  private var unsent: ArraySlice<UInt8> = []

  init(_ server: SMTPServer) { self.server = server }

  func deliver(_ message: MailMessage) throws(DeliveryFailure) {
    let handle = try connection()
    unsent = ArraySlice(message.lines.map { $0 + "\r\n" }.joined().utf8)
    try check(ccurl_set_text(handle, CURLOPT_MAIL_FROM, "<\(message.from)>"))
    let result = ccurl_send_mail(
      handle, "<\(message.to)>",
      { buffer, size, count, context in
        guard let buffer, let context else { return 0 }
        return Unmanaged<SMTPTransport>.fromOpaque(context).takeUnretainedValue()
          .fill(UnsafeMutableRawBufferPointer(start: buffer, count: size * count))
      },
      { context, _, _, _, _ in
        guard let context else { return 0 }
        return Unmanaged<SMTPTransport>.fromOpaque(context).takeUnretainedValue().isInterrupted
          .withLock { $0 ? 1 : 0 }
      }, Unmanaged.passUnretained(self).toOpaque())
    guard result != CURLE_OK else { return }
    let reply = ccurl_last_reply(handle)
    // The server answered for this mail, rather than for the connection or the login.
    let isAboutThisMail = reply >= 400 && [CURLE_SEND_ERROR, CURLE_WEIRD_SERVER_REPLY].contains(result)
    if !isAboutThisMail { ccurl_cut(handle) }
    hangUp()
    throw DeliveryFailure(
      cause: String(cString: curl_easy_strerror(result)) + (reply >= 400 ? " (SMTP \(reply))" : ""),
      isRefusal: isAboutThisMail && reply >= 500, sparesOthers: isAboutThisMail)
  }

  func hangUp() {
    curl_easy_cleanup(handle)
    handle = nil
  }

  func interrupt() { isInterrupted.withLock { $0 = true } }

  private func connection() throws(DeliveryFailure) -> UnsafeMutableRawPointer {
    if let handle { return handle }
    guard Self.isLibraryReady, let new = curl_easy_init() else {
      throw DeliveryFailure(cause: "libcurl did not start")
    }
    handle = new
    let results = [
      ccurl_set_text(new, CURLOPT_URL, server.url),
      // Otherwise libcurl would follow the environment's all_proxy.
      ccurl_set_text(new, CURLOPT_PROXY, ""),
      ccurl_require_tls(new, server.requiresTLS),
      ccurl_set_number(new, CURLOPT_NOSIGNAL, 1),
      ccurl_set_number(new, CURLOPT_CONNECTTIMEOUT, 15),
      ccurl_set_number(new, CURLOPT_SERVER_RESPONSE_TIMEOUT, 30),
      ccurl_set_number(new, CURLOPT_TIMEOUT, Int(Self.timeLimit.components.seconds)),
      server.certificateFile.map { ccurl_set_text(new, CURLOPT_CAINFO, $0) } ?? CURLE_OK,
    ]
    for result in results { try check(result) }
    return new
  }

  private func check(_ result: CURLcode) throws(DeliveryFailure) {
    guard result != CURLE_OK else { return }
    hangUp()
    throw DeliveryFailure(cause: String(cString: curl_easy_strerror(result)))
  }

  private func fill(_ buffer: UnsafeMutableRawBufferPointer) -> Int {
    let piece = unsent.prefix(buffer.count)
    buffer.copyBytes(from: piece)
    unsent = unsent.dropFirst(piece.count)
    return piece.count
  }
}
