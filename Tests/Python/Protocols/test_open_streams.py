"""What quiet streams cost."""

import re
import resource
from contextlib import ExitStack
from pathlib import Path

import pytest
from echo_support import FOREVER_MS, HTTP2, SERVICE, Note, Server, eventually, frame

STREAMS = 500
NOTE = Note(text="watcher", copies=1, wait_ms=FOREVER_MS)


def resident_kib(server):
    return int(re.search(r"RssAnon:\s*(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1])


def open_http1(server, stack):
    body = frame(NOTE.SerializeToString())
    head = f"POST {SERVICE}/Repeat HTTP/1.1\r\nHost: test\r\nContent-Type: application/connect+proto\r\n"
    for _ in range(STREAMS):
        client = stack.enter_context(server.connect())
        client.sendall(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
        assert client.recv(4096).startswith(b"HTTP/1.1 200")


def open_http2(server, stack, streams_each):
    for _ in range(STREAMS // streams_each):
        client = stack.enter_context(HTTP2(server))
        for _ in range(streams_each):
            client.call("Repeat", NOTE)
        client.until(lambda client=client: len(client.bodies) == streams_each)


@pytest.mark.parametrize(
    ("open_streams", "most_kib"),
    [
        pytest.param(open_http1, 20, id="http1"),
        pytest.param(lambda *both: open_http2(*both, 250), 20, id="http2"),
        pytest.param(lambda *both: open_http2(*both, 1), 32, id="http2-with-a-connection-each"),
    ],
)
def test_a_stream_is_small_and_goes_with_its_reader(open_streams, most_kib):
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with Server() as server:
        before = resident_kib(server)
        with ExitStack() as stack:
            open_streams(server, stack)
            assert (resident_kib(server) - before) / STREAMS < most_kib
        eventually(lambda: server.events(NOTE.text)["cancelled"] == STREAMS)
