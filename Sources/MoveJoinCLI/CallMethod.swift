import Foundation
import MoveJoinClient

extension Flag {
  fileprivate static let url = Flag("url", "URL", help: "The server (http://127.0.0.1:1234).")
  fileprivate static let token = Flag(
    "token", "TOKEN", help: "A session's token. Its variable keeps it out of the list of processes.")
  fileprivate static let language = Flag("language", "CODE", help: "For the names of cities and sports.")
}

extension Command {
  static let call = Command(
    name: "call", operands: "[Service/Method [JSON|-]]",
    summary: "Call a method in protobuf and print its reply as JSON, or list the methods.",
    flags: [.url, .token, .language]
  ) { arguments in
    guard let name = arguments.operands.first else {
      return say(table(MoveJoinSchema.methods.map(\.summary)))
    }
    guard arguments.operands.count <= 2 else {
      throw UsageError("the JSON must be one argument: put it in single quotes")
    }
    let method = try AnyMethod(named: name)
    guard let url = URL(string: arguments.text(.url) ?? "http://127.0.0.1:1234"),
      ["http", "https"].contains(url.scheme?.lowercased()), url.host?.isEmpty == false
    else { throw UsageError("the server's URL must begin with http:// or https://") }
    let json =
      switch arguments.operands.dropFirst().first {
      case nil: Array("{}".utf8)
      case "-": Array(try FileHandle.standardInput.readToEnd() ?? Data())
      case let text?: Array(text.utf8)
      }
    let client = MoveJoinClient(
      baseURL: url, token: arguments.text(.token), language: arguments.text(.language))
    try await client.printReplies(of: method, method.request, method.response, to: json)
  }
}

extension AnyMethod {
  /// The package may be left out, and the service too where one method alone has the name.
  fileprivate init(named name: String) throws(UsageError) {
    let wanted = name.lowercased()
    let matches = MoveJoinSchema.methods.filter { method in
      [method.path, "\(method.service)/\(method.name)", method.shortName, method.name].contains {
        $0.lowercased() == wanted
      }
    }
    guard matches.count == 1 else {
      throw UsageError(
        matches.isEmpty
          ? "there is no method \(name); with no method, movejoin call lists them"
          : "say which: \(matches.map(\.shortName).joined(separator: " or "))")
    }
    self = matches[0]
  }

  private var shortName: String { "\(service.withoutPackage)/\(name)" }

  fileprivate var summary: (String, String) {
    let reply = (isStreaming ? "stream of " : "") + response.messageName.withoutPackage
    return (shortName, "\(request.messageName.withoutPackage) -> \(reply)")
  }
}

extension String {
  fileprivate var withoutPackage: Substring { split(separator: ".").last ?? "" }
}

extension MoveJoinClient {
  /// Each reply is one line.
  fileprivate func printReplies<Input: Message, Output: Message>(
    of method: AnyMethod, _: Input.Type, _: Output.Type, to json: [UInt8]
  ) async throws {
    let request: Input
    do {
      request = try Input(json: json)
    } catch {
      throw UsageError("the JSON is not a \(Input.messageName.withoutPackage): \(error)")
    }
    let (service, name, idempotency) = (method.service, method.name, method.idempotency)
    guard method.isStreaming else {
      let reply: Output = try await call(
        .init(service: service, name: name, idempotency: idempotency), request)
      return say(String(decoding: try reply.json(), as: UTF8.self))
    }
    for try await reply: Output in stream(
      .init(service: service, name: name, idempotency: idempotency), request)
    {
      let line = Data(try reply.json() + "\n".utf8)
      // The pipe's reader has had enough.
      guard (try? FileHandle.standardOutput.write(contentsOf: line)) != nil else { return }
    }
  }
}
