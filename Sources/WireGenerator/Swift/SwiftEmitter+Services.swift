extension SwiftEmitter {
  struct Call {
    var declaration: Declaration
    var name: String
    var request: String
    var response: String
    var isStreaming: Bool
  }

  /// A method that takes a stream is left out: WireFormat has no type for it.
  func calls(of service: Service) -> [Call] {
    var scope = Identifiers(reserving: ["caller", "register"])
    return service.methods.filter { !$0.streamsRequests }.map { method in
      Call(
        declaration: method.declaration, name: scope.claim(lowerCamelCase(method.declaration.name)),
        request: names[method.request.name], response: names[method.response.name],
        isStreaming: method.streamsResponses)
    }
  }

  func write(_ service: Service, to code: inout Code) {
    let (name, calls) = (names[service.declaration.fullName], calls(of: service))
    code.gap()
    code.comment(service.declaration)
    code.block("\(access)enum \(name)") { code in
      for call in calls {
        let type = names.runtime(call.isStreaming ? "StreamingMethod" : "Method")
        let idempotency = ["NO_SIDE_EFFECTS": "noSideEffects", "IDEMPOTENT": "idempotent"][
          call.declaration.options["idempotency_level"] ?? "", default: "unknown"]
        code.comment(call.declaration)
        code.line("\(access)static let \(call.name) = \(type)<\(call.request), \(call.response)>(")
        code.line(
          "  service: \(literal(service.declaration.fullName)), name: \(literal(call.declaration.name)), "
            + "idempotency: .\(idempotency))")
      }
      for method in service.methods where method.streamsRequests {
        code.line("// \(method.declaration.name) is left out: it takes a stream of requests.")
      }
    }
    writeClient(of: name, calls: calls, to: &code)
    writeHandler(of: name, calls: calls, to: &code)
  }

  private func writeClient(of service: String, calls: [Call], to code: inout Code) {
    let caller = "any \(names.runtime("MethodCaller"))"
    code.gap()
    code.line("/// Makes the calls of `\(service)`.")
    code.block("\(access)struct \(service)Client: \(names.swift("Sendable"))") { code in
      code.line("private let caller: \(caller)")
      code.gap()
      code.line("\(access)init(_ caller: \(caller)) { self.caller = caller }")
      for call in calls {
        let result =
          call.isStreaming
          ? "-> AsyncThrowingStream<\(call.response), any \(names.swift("Error"))>"
          : "async throws -> \(call.response)"
        code.gap()
        code.comment(call.declaration)
        if !call.isStreaming, call.declaration.options["idempotency_level"] != "NO_SIDE_EFFECTS" {
          code.line("@discardableResult")
        }
        code.block("\(access)func \(call.name)(_ request: \(call.request)) \(result)") {
          $0.line(
            "\(call.isStreaming ? "caller.stream" : "try await caller.call")(\(service).\(call.name), request)"
          )
        }
      }
    }
  }

  private func writeHandler(of service: String, calls: [Call], to code: inout Code) {
    let access = (options.handlerAccess ?? options.access).prefix
    // Spelled out, so that it matches MethodRegistry whatever the module's default is.
    let isolation = "nonisolated(nonsending)"
    code.gap()
    code.line("/// Answers the calls of `\(service)`.")
    code.block("\(access)protocol \(service)Handler: \(names.swift("Sendable"))") { code in
      code.line("associatedtype Context")
      code.gap()
      for call in calls {
        let send =
          call.isStreaming
          ? ["send: \(isolation) (\(call.response)) async throws -> \(names.swift("Void"))"] : []
        code.list(
          "\(isolation) func \(call.name)(", ["_ request: \(call.request)", "context: Context"] + send,
          ") async throws" + (call.isStreaming ? "" : " -> \(call.response)"))
      }
    }
    code.gap()
    code.block("extension \(service)Handler") {
      $0.block("\(access)func register(in registry: inout some \(names.runtime("MethodRegistry"))<Context>)")
      { code in
        for call in calls {
          let arguments = "$0, context: $1" + (call.isStreaming ? ", send: $2" : "")
          code.line("registry.add(\(service).\(call.name)) { try await self.\(call.name)(\(arguments)) }")
        }
      }
    }
  }
}
