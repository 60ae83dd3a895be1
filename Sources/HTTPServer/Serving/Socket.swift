import CLinux
import EventLoop
import Glibc

/// Why a server cannot listen.
package struct ListenError: Error, CustomStringConvertible {
  package let description: String
}

/// A non-blocking TCP socket. Its owner closes it.
struct Socket {
  enum Transfer {
    case bytes(Int)
    case wouldBlock, closed
  }

  let descriptor: Int32

  static func listening(host: String, port: Int) throws(ListenError) -> Socket {
    func failure(_ cause: String) -> ListenError {
      ListenError(description: "cannot listen on \(host) port \(port): \(cause)")
    }
    guard (0...65535).contains(port) else { throw failure("a port is a number from 0 to 65535") }
    var hints = addrinfo()
    hints.ai_socktype = Int32(SOCK_STREAM.rawValue)
    var list: UnsafeMutablePointer<addrinfo>?
    let name = host.first == "[" && host.last == "]" ? String(host.dropFirst().dropLast()) : host
    guard getaddrinfo(name, String(port), &hints, &list) == 0, let list else {
      throw failure("the host is not an IP address or a known name")
    }
    defer { freeaddrinfo(list) }
    // Where a name has both kinds of address, as localhost does, more clients can reach the IPv4 one.
    let addresses = sequence(first: list.pointee) { $0.ai_next?.pointee }
    let address = addresses.first { $0.ai_family == AF_INET } ?? list.pointee

    let type = Int32(SOCK_STREAM.rawValue | SOCK_NONBLOCK.rawValue | SOCK_CLOEXEC.rawValue)
    let socket = Socket(descriptor: Glibc.socket(address.ai_family, type, 0))
    guard socket.descriptor >= 0 else { throw failure(String(cString: strerror(errno))) }
    socket.set(SOL_SOCKET, SO_REUSEADDR, to: 1)
    // Accepted sockets inherit these two. Without the second, the kernel would take in megabytes of replies
    // for each client that does not read, where no budget counts them.
    socket.set(Int32(IPPROTO_TCP), TCP_NODELAY, to: 1)
    socket.set(Int32(IPPROTO_TCP), TCP_NOTSENT_LOWAT, to: 64 << 10)
    if bind(socket.descriptor, address.ai_addr, address.ai_addrlen) == 0, listen(socket.descriptor, 8192) == 0
    {
      return socket
    }
    let code = errno
    socket.close()
    switch code {
    case EADDRINUSE: throw failure("the port is in use; stop the program that has it, or choose another")
    case EADDRNOTAVAIL: throw failure("this machine has no such address")
    case EACCES: throw failure("permission denied; choose a port from 1024 up")
    default: throw failure(String(cString: strerror(code)))
    }
  }

  var localPort: Int {
    // Both families keep the port in the same place.
    var address = sockaddr_in6()
    var length = socklen_t(MemoryLayout.size(ofValue: address))
    withUnsafeMutableBytes(of: &address) {
      _ = getsockname(descriptor, $0.assumingMemoryBound(to: sockaddr.self).baseAddress, &length)
    }
    return Int(UInt16(bigEndian: address.sin6_port))
  }

  func accept() throws(SystemError) -> (socket: Socket, address: String) {
    var peer = sockaddr_storage()
    let accepted = try SystemError.check(clinux_accept(descriptor, &peer), "accept a connection")
    var text = [CChar](repeating: 0, count: Int(INET6_ADDRSTRLEN))
    withUnsafeBytes(of: peer) { peer in
      let address = peer.assumingMemoryBound(to: sockaddr.self).baseAddress
      _ = getnameinfo(address, socklen_t(peer.count), &text, socklen_t(text.count), nil, 0, NI_NUMERICHOST)
    }
    let address = text.withUnsafeBufferPointer { Bytes(cString: $0.baseAddress).text }
    // An IPv4 client of an IPv6 listener is known by its usual address.
    let isMapped = address.hasPrefix("::ffff:") && address.contains(".")
    return (Socket(descriptor: accepted), isMapped ? String(address.dropFirst(7)) : address)
  }

  func receive(into buffer: UnsafeMutableRawBufferPointer, peeking: Bool = false) -> Transfer {
    transfer(recv(descriptor, buffer.baseAddress, buffer.count, peeking ? Int32(MSG_PEEK) : 0))
  }

  /// Drops what has arrived: closing over unread bytes resets the connection, and can lose the response.
  func discardInput() -> Transfer { transfer(recv(descriptor, nil, 1 << 20, Int32(MSG_TRUNC))) }

  func send(_ bytes: ArraySlice<UInt8>) -> Transfer {
    transfer(bytes.withUnsafeBytes { Glibc.send(descriptor, $0.baseAddress, $0.count, Int32(MSG_NOSIGNAL)) })
  }

  /// Otherwise the kernel queues megabytes of stale messages for a slow reader before a write has to wait.
  func keepSendQueueShort() { set(Int32(IPPROTO_TCP), TCP_NOTSENT_LOWAT, to: 16 << 10) }

  func duplicate() -> Socket? {
    let copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0)
    return copy < 0 ? nil : Socket(descriptor: copy)
  }

  func stopSending() { shutdown(descriptor, Int32(SHUT_WR)) }

  /// Ends the connection, and leaves the descriptor for its owner to close.
  func disconnect() { shutdown(descriptor, Int32(SHUT_RDWR)) }

  func close() { Glibc.close(descriptor) }

  private func transfer(_ result: Int) -> Transfer {
    result > 0 ? .bytes(result) : result < 0 && (errno == EAGAIN || errno == EINTR) ? .wouldBlock : .closed
  }

  private func set(_ level: Int32, _ option: Int32, to value: Int32) {
    var value = value
    setsockopt(descriptor, level, option, &value, socklen_t(MemoryLayout<Int32>.size))
  }
}
