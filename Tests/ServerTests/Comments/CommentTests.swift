import MoveJoinClient
import MoveJoinModels
import Postgres
import Testing
import WireFormat

@testable import MoveJoinServer

@Suite struct CommentTests {
  @Test func arePagedLatestFirstAndARetryPostsOnce() async throws {
    try await withMoveJoin { world in
      let (ann, ben) = try await (world.person("Ann"), world.person())
      let game = try await ann.create()
      try await ben.join(game)
      let request = PostCommentRequest(activityID: game.activityID, text: " One\n\ttwo ", requestID: "r")
      let posted = try await atOnce(0..<5) { _ in try await ann.comments.postComment(request) }
      #expect(posted.allSatisfy { $0 == posted[0] })
      #expect((posted[0].text, posted[0].authorName) == ("One\n\ttwo", "Ann"))
      #expect(try await ben.inbox() == [.commented])
      for text in [" ", "a\0", String(repeating: "ї", count: 2001)] {
        #expect(await outcome { try await ben.say(text, on: game) } == "INVALID_FIELD text")
      }
      for text in ["Three", "Four"] { try await ben.say(text, on: game) }
      var page = ListCommentsRequest(activityID: game.activityID, pageSize: 2)
      let first = try await ben.comments.listComments(page)
      page.pageToken = first.nextPageToken
      #expect(first.comments.map(\.text) == ["Four", "Three"])
      #expect(try await ben.comments.listComments(page) == Comments(comments: [posted[0]]))
    }
  }

  @Test func areRationedAsEachIsMailed() async throws {
    func limitRates(_ configuration: inout Server.Configuration) { configuration.limitsRates = true }
    try await withMoveJoin(configure: limitRates) { world in
      let ann = try await world.person()
      let game = try await ann.create()
      for _ in 0..<30 { try await ann.say("Hello", on: game) }
      #expect(await outcome { try await ann.say("Hello", on: game) } == "RATE_LIMITED")
    }
  }

  @Test func onlyTheAuthorAndTheOrganiserDelete() async throws {
    try await withMoveJoin { world in
      let (ann, ben, cleo) = try await (world.person(), world.person(), world.person())
      let game = try await ann.create()
      for person in [ben, cleo] { try await person.join(game) }
      let (one, two) = try await (ben.say("One", on: game), ben.say("Two", on: game))
      for (person, comment, expected) in [
        (cleo, one, "NOT_AUTHOR"), (ben, one, "OK"), (ben, one, "OK"), (ann, two, "OK"),
      ] {
        let request = DeleteCommentRequest(commentID: comment.commentID)
        #expect(await outcome { try await person.comments.deleteComment(request) } == expected)
        if expected != "OK" { #expect(try await cleo.read(game) == ["Two", "One"]) }
      }
      #expect(try await cleo.read(game) == [])
      #expect(try await cleo.inbox() == [])
    }
  }
}
