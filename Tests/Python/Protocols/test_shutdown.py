"""How an HTTP/2 connection ends. These read the frames, since h2 takes any GOAWAY for the last."""

from echo_support import HTTP2, Server
from hyperframe.frame import DataFrame, Frame, GoAwayFrame, PingFrame

ANY_STREAM = 2**31 - 1


def incoming(client):
    """Every frame, up to the server's hang-up."""
    with client.socket.makefile("rb") as source:
        while head := source.read(9):
            frame, length = Frame.parse_frame_header(memoryview(head))
            frame.parse_body(memoryview(source.read(length)))
            yield frame


def first(kind, frames):
    return next(frame for frame in frames if isinstance(frame, kind))


def test_a_request_that_crosses_the_notice_is_answered():
    with Server("notice_ms=600000") as server, HTTP2(server) as client:
        client.finish(client.start("/"))
        server.begin_shutdown()
        frames = incoming(client)
        assert first(GoAwayFrame, frames).last_stream_id == ANY_STREAM
        ping = first(PingFrame, frames)
        late = client.start("/", body=b"late")
        client.flush()
        assert first(DataFrame, frames).data == b"late"
        client.socket.sendall(PingFrame(opaque_data=ping.opaque_data, flags=["ACK"]).serialize())
        final = first(GoAwayFrame, frames)
        assert (final.last_stream_id, final.error_code) == (late, 0)
        assert list(frames) == []


def test_a_client_that_ignores_the_ping_is_sent_away_all_the_same():
    with Server() as server, HTTP2(server) as client:
        client.finish(client.start("/"))
        server.begin_shutdown()
        goaways = [frame.last_stream_id for frame in incoming(client) if isinstance(frame, GoAwayFrame)]
        assert goaways == [ANY_STREAM, 1]
