"""What one IP address can take of a server over HTTP/2."""

import gzip
import time
from contextlib import ExitStack

from echo_support import FOREVER_MS, HTTP2, SERVICE, Note, Server, eventually, frame, frames
from grpc_health.v1.health_pb2 import HealthCheckResponse
from grpc_reflection.v1alpha.reflection_pb2 import ServerReflectionRequest
from h2.errors import ErrorCodes

GRPC = [("content-type", "application/grpc")]
CROWD = "127.0.0.2"


def started(server, tag):
    return server.events(tag)["started"]


def settled(count):
    """The count, once it has stood still for longer than a turn rests."""
    last = None
    while last != (last := count()):
        time.sleep(1)
    return last


def ask_without_reading(server, stack, tag):
    for _ in range(5):
        client = stack.enter_context(HTTP2(server, source=CROWD))
        for _ in range(256):
            client.start(f"/large/{tag}")
        client.flush()


def test_unread_replies_stop_at_the_share_and_go_with_their_reader(tag):
    with Server() as server:
        with ExitStack() as stack:
            ask_without_reading(server, stack, tag)
            eventually(lambda: started(server, tag) >= 16)
            assert settled(lambda: started(server, tag)) <= 20
            assert len(server.fetch("/large/other")[2]) == 900_000
        with HTTP2(server, source=CROWD) as client:
            assert len(client.finish(client.start("/large/other"))[1]) == 900_000


def test_without_shares_unread_replies_stop_at_the_budget(tag):
    with Server("shares=0", f"reply_bytes={32 << 20}") as server, ExitStack() as stack:
        ask_without_reading(server, stack, tag)
        eventually(lambda: started(server, tag) >= 16)
        assert settled(lambda: started(server, tag)) <= 30
        assert server.fetch("/")[2] == b"plain"


def test_a_burst_of_reads_waits_and_is_all_answered(server, tag):
    with HTTP2(server, source=CROWD) as client:
        small = [client.call("Say", Note(text=tag, wait_ms=5)) for _ in range(200)]
        large = [client.start(f"/large/{tag}", [("accept-encoding", "gzip")]) for _ in range(20)]
        assert {client.finish(stream)[0]["grpc-status"] for stream in small} == {"0"}
        assert {gzip.decompress(client.finish(stream)[1]) for stream in large} == {b"a" * 900_000}


def test_a_handler_that_outlasts_its_deadline_keeps_its_turn(tag):
    note = frame(Note(text=tag, wait_ms=5000, stubborn=True).SerializeToString())
    with Server() as server, HTTP2(server, source=CROWD) as client:
        streams = [client.start(f"{SERVICE}/Say", [*GRPC, ("grpc-timeout", "500m")], note) for _ in range(30)]
        assert {client.finish(stream)[0]["grpc-status"] for stream in streams} == {"4"}
        assert started(server, tag) <= 8


def test_streams_are_capped_over_all_connections(tag):
    note = Note(text=tag, copies=1, wait_ms=FOREVER_MS)
    with Server() as server, ExitStack() as stack:
        for _ in range(4):
            client = stack.enter_context(HTTP2(server, source=CROWD))
            for _ in range(250):
                client.call("Repeat", note)
            client.until(lambda client=client: len(client.bodies) == 250)
        assert client.finish(client.call("Repeat", Note(copies=1)))[0]["grpc-status"] == "14"
        neighbour = stack.enter_context(HTTP2(server))
        assert neighbour.finish(neighbour.call("Repeat", Note(copies=1)))[0]["grpc-status"] == "0"


def test_streams_that_are_not_read_count_too(tag):
    with Server("share_reply_bytes=50000") as server, HTTP2(server, source=CROWD) as client:
        client.grants_window = False
        note = Note(text=tag.ljust(15_000), copies=1000)
        for _ in range(20):
            client.call("Repeat", note)
            client.until(lambda: client.session.outbound_flow_control_window > 16_000 or client.resets)
            if client.resets:
                break
        client.until(lambda: client.resets)
        assert set(client.resets.values()) == {ErrorCodes.ENHANCE_YOUR_CALM}


def test_a_client_past_its_share_of_requests_is_refused_and_then_served_again():
    with Server("share_bytes=100000") as server, HTTP2(server, source=CROWD) as client:
        streams = [client.call("Write", Note(wait_ms=FOREVER_MS)) for _ in range(20)]
        assert client.finish(streams[-1])[0]["grpc-status"] == "14"
        assert server.fetch("/")[2] == b"plain"
        client.session.reset_stream(streams[0])
        eventually(lambda: client.finish(client.start("/"))[1] == b"plain")


def test_reflection_is_paced(server):
    """A busy machine can only make it slower."""
    questions = frame(ServerReflectionRequest(list_services="").SerializeToString()) * 200
    path = "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo"
    start = time.monotonic()
    reply = server.fetch(path, questions, {"content-type": "application/grpc-web"})[2]
    assert len(list(frames(reply))) == 201
    assert time.monotonic() - start > 0.5


def test_health_watchers_share_their_checks():
    with Server() as server, HTTP2(server, source=CROWD) as client:
        streams = [client.start("/grpc.health.v1.Health/Watch", GRPC, frame(b"")) for _ in range(200)]
        client.until(lambda: len(client.bodies) == 200)
        server.fetch("/toggle-health")
        client.until(lambda: all(len(list(frames(client.bodies[stream]))) == 2 for stream in streams))
        last = HealthCheckResponse.FromString(list(frames(client.bodies[streams[0]]))[1][1])
        assert last.status == HealthCheckResponse.NOT_SERVING
        assert int(server.fetch("/health-checks")[2]) < 400
