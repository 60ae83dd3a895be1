import HTTPServer
import MoveJoinCore
import MoveJoinModels

/// What a mail's List-Unsubscribe header points to (RFC 8058).
func unsubscribeRoutes(_ inbox: Inbox, _ links: Links) -> [PlainRoute] {
  [
    PlainRoute(.post, path: "unsubscribe/{token}", for: NoticeService.unsubscribe) { call in
      try await inbox.unsubscribe(UnsubscribeRequest(token: call.text("token")), context: call.caller)
    },
    // Scanners follow links, so a GET changes nothing: it leads to the page.
    PlainRoute(.get, document: "unsubscribe/{token}", for: NoticeService.unsubscribe) { call in
      guard Secret.isWellFormed(call.text("token")) else { throw Failure.badLink }
      return Response(status: 303, headers: ["location": links.unsubscribe(call.text("token"))])
    },
  ]
}
