"""HTTP/2 itself, and what bounds a connection."""

import gzip
import os
import resource
import subprocess
import time

import pytest
from echo_support import FOREVER_MS, HTTP2, SERVICE, Note, Server, eventually, frame, frames
from h2.errors import ErrorCodes

GRPC = [("content-type", "application/grpc")]


def run(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, timeout=60, **options).stdout


def curl(*arguments, **options):
    return run("curl", "--silent", "--noproxy", "*", "--http2-prior-knowledge", *arguments, **options)


def test_curl(server):
    body = os.urandom(1 << 20)
    assert curl("--data-binary", "@-", "-H", "expect: 100-continue", server.url, input=body) == body
    assert (
        curl("--data-binary", "@-", "-H", "content-encoding: gzip", server.url, input=gzip.compress(b"hi"))
        == b"hi"
    )
    head = curl("--head", server.url).decode()
    assert head.startswith("HTTP/2 200") and "content-length: 5\r\n" in head and "date: " in head


def test_nghttp2s_clients(server):
    assert run("nghttp", server.url) == b"plain"
    report = run("h2load", "-n2000", "-c4", "-m50", f"{server.url}{SERVICE}/Say?encoding=proto&message=")
    assert b"status codes: 2000 2xx" in report


def test_headers_read_as_in_http1(server):
    with HTTP2(server) as client:
        stream = client.start("/headers", [("host", "test"), ("x-a", "1")])
        assert client.finish(stream)[1] == b"host: test\nx-a: 1\n"


def test_a_preface_and_a_message_may_come_byte_by_byte(server):
    with HTTP2(server) as client:
        for byte in client.session.data_to_send():
            client.socket.send(bytes([byte]))
            time.sleep(0.002)
        message = frame(Note(text="hi").SerializeToString())
        stream = client.start(f"{SERVICE}/Say", GRPC, b"", end=False)
        for byte in message:
            client.session.send_data(stream, bytes([byte]))
        client.session.end_stream(stream)
        headers, body = client.finish(stream)
        assert (headers["grpc-status"], body) == ("0", message)


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("/", [("x-big", "a" * 17_000)], "431"),
        ("/", [("x-again", "a" * 4000)] * 500, "431"),
        ("/%FF", [], "400"),
        ("/", [("content-length", "1048577")], "413"),
    ],
)
def test_a_refusal_ends_only_its_own_stream(server, path, headers, status):
    with HTTP2(server) as client:
        stream = client.start(path, headers, b"", end=False)
        assert client.finish(stream)[0][":status"] == status
        assert client.finish(client.start("/"))[1] == b"plain"
        assert client.resets == {stream: ErrorCodes.NO_ERROR}


def test_the_server_enforces_a_grpc_deadline(server):
    with HTTP2(server) as client:
        request = frame(Note(wait_ms=FOREVER_MS).SerializeToString())
        for method in ["Say", "Repeat"]:
            stream = client.start(f"{SERVICE}/{method}", [*GRPC, ("grpc-timeout", "50m")], request)
            assert client.finish(stream)[0]["grpc-status"] == "4"


def test_streams_are_bounded(server, tag):
    with HTTP2(server) as client:
        streams = [client.call("Write", Note(text=tag, wait_ms=FOREVER_MS)) for _ in range(257)]
        client.until(lambda: client.resets)
        assert client.resets == {streams[-1]: ErrorCodes.REFUSED_STREAM}
    eventually(lambda: server.events(tag)["cancelled"] == 256)


def test_a_flood_of_resets_is_given_no_more_streams(server, tag):
    with HTTP2(server) as client:
        for _ in range(900):
            client.session.reset_stream(
                client.call("Say", Note(text=tag, wait_ms=FOREVER_MS)), ErrorCodes.CANCEL
            )
        client.until(lambda: client.goaway is not None)
        assert client.goaway == ErrorCodes.ENHANCE_YOUR_CALM
    eventually(lambda: (events := server.events(tag))["cancelled"] == events["started"])


def test_a_slow_reader_holds_back_its_own_stream_only(server, tag):
    with HTTP2(server) as client:
        client.grants_window = False
        client.session.increment_flow_control_window(1 << 24)
        slow = client.call("Repeat", Note(text=tag.ljust(40, "-").ljust(1000), copies=1000))
        client.until(lambda: len(client.bodies[slow]) == 65535)
        assert client.finish(client.start("/"))[1] == b"plain"
        assert server.events(tag.ljust(40, "-"))["sent"] == 64
        client.session.increment_flow_control_window(1 << 24, slow)
        assert len(list(frames(client.finish(slow)[1]))) == 1000


def test_deadlines(tag):
    with Server("header_ms=1000", "body_ms=100", "send_ms=100", "idle_ms=1000") as server:
        with server.connect() as preface, HTTP2(server) as endless_headers, HTTP2(server) as client:
            preface.send(b"PRI * HT")
            endless_headers.flush()
            endless_headers.socket.send(bytes([0, 0, 1, 1, 0, 0, 0, 0, 1, 0x82]))
            client.grants_window = False
            assert client.finish(client.start("/", body=b"a", end=False))[0][":status"] == "408"
            unread = client.call("Repeat", Note(text=tag, copies=1_000_000))
            client.until(lambda: unread in client.resets)
            client.until(lambda: client.goaway == ErrorCodes.NO_ERROR)
            endless_headers.await_hang_up()
            while preface.recv(1000):
                pass
        assert server.events(tag)["cancelled"] == 1


def test_all_streams_together_are_bounded():
    with Server("bytes=100000") as server, HTTP2(server) as client:
        streams = [client.call("Say", Note(wait_ms=FOREVER_MS)) for _ in range(20)]
        headers, _ = client.finish(streams[-1])
        assert (headers["grpc-status"], headers["retry-after"]) == ("14", "1")
        client.socket.close()
        eventually(lambda: server.fetch("/", b"a" * 40_000)[0] == 200)


def test_shutdown_finishes_calls_in_flight(tag):
    with Server() as server:
        call = subprocess.Popen(
            [
                "curl",
                "-s",
                "--noproxy",
                "*",
                "--http2-prior-knowledge",
                "--json",
                f'{{"text":"{tag}","waitMs":500}}',
                f"{server.url}{SERVICE}/Write",
            ],
            stdout=subprocess.PIPE,
        )
        eventually(lambda: server.events(tag)["started"] == 1)
        server.begin_shutdown()
        assert tag.encode() in call.communicate()[0]


def test_the_server_outlives_running_out_of_descriptors():
    with Server() as server:
        pid = server.process.pid
        _, hard = resource.prlimit(pid, resource.RLIMIT_NOFILE)
        resource.prlimit(pid, resource.RLIMIT_NOFILE, (32, hard))
        clients = [HTTP2(server) for _ in range(40)]
        eventually(lambda: len(os.listdir(f"/proc/{pid}/fd")) == 32)
        for client in clients:
            with client:
                assert client.finish(client.start("/"))[1] == b"plain"
