/// What one client, or all of them together, can take from a server.
package struct Limits: Sendable {
  /// What one IP address can hold at once. It is sized for a large club on one Wi-Fi.
  package struct Share: Sendable {
    /// Lowered if the process may open few files. A trusted proxy's are not counted.
    package var connections = 2048
    /// Streamed responses, which may stay open for hours.
    package var streams = 1000
    /// Of `bytesInProgress`.
    package var requestBytes = 32 << 20
    /// Of `replyBytesInProgress`.
    package var replyBytes = 16 << 20
    /// Requests that may be building a large reply, or reading a large body. The rest wait.
    package var turns = 8
    /// How fast large replies are built and large bodies are read, counted without compression.
    package var bytesPerSecond: Int? = 16 << 20

    static let unlimited = Share(
      connections: .max, streams: .max, requestBytes: .max, replyBytes: .max, turns: .max, bytesPerSecond: nil
    )
  }

  /// A request's body, both before and after it is inflated.
  package var bodyBytes = 1 << 20
  /// A request's target and headers together.
  package var headerBytes = 16 << 10
  /// Lowered if the process may not open that many files.
  package var connections = 16_384
  /// All requests and streams in progress together. Each counts as its size plus 8 KiB.
  package var bytesInProgress = 256 << 20
  /// All replies that are being built, or wait to be read.
  package var replyBytesInProgress = 192 << 20
  /// Requests in progress on one HTTP/2 connection.
  package var streamsPerConnection = 256
  /// An HTTP/2 connection on which more streams are reset within 20 seconds is given no new ones.
  package var resetsPerConnection = 500
  package var share = Share()
  /// Whether each IP address is held to its share. A benchmark, whose calls all come from one, turns it off.
  package var sharesByIPAddress = true

  package var headerTime = Duration.seconds(10)
  package var bodyTime = Duration.seconds(30)
  /// How long a responder may take to answer, or to begin a stream, with any wait for a turn.
  package var replyTime = Duration.seconds(15)
  /// How long a client may take to read a response, or one write of a stream.
  package var sendTime = Duration.seconds(60)
  /// Longer than proxies keep an idle connection, so that the proxy is the one to close it.
  package var idleTime = Duration.seconds(150)
  /// How long a shutdown waits for a load balancer to poll again. The shipped Caddyfile polls once a second.
  package var withdrawalTime = Duration.milliseconds(1500)
  /// How long a connection still takes requests once a shutdown has begun, since some may be on their way.
  package var noticeTime = Duration.seconds(1)

  package init() {}

  /// How late a deadline may be noticed.
  var precision: Duration { min(.seconds(1), min(headerTime, bodyTime, replyTime, sendTime, idleTime) / 4) }
}
