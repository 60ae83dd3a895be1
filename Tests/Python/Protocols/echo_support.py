"""Runs Tests/Helpers/EchoServer, and speaks raw HTTP/2 to it."""

import importlib
import json
import socket
import struct
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from collections import defaultdict
from pathlib import Path

import h2.config
import h2.connection
import h2.events

ROOT = Path(__file__).parents[3]
SERVICE = "/echo.v1.EchoService"
TIMEOUT_SECONDS = 60
FOREVER_MS = 600_000

with tempfile.TemporaryDirectory() as folder:
    schemas = ROOT / "Tests/Helpers/EchoServer/Schemas"
    subprocess.run(["protoc", "-I", schemas, f"--python_out={folder}", "echo/v1/note.proto"], check=True)
    sys.path.insert(0, folder)
    Note = importlib.import_module("echo.v1.note_pb2").Note
    sys.path.remove(folder)


def eventually(condition):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


def frame(payload, flags=0):
    return struct.pack(">BI", flags, len(payload)) + payload


def frames(body):
    while body:
        flags, length = struct.unpack(">BI", body[:5])
        yield flags, body[5 : 5 + length]
        body = body[5 + length :]


class Server:
    def __init__(self, *arguments):
        command = [ROOT / ".build/debug/EchoServer", *arguments]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.port = int(self.process.stdout.readline())
        self.address = f"127.0.0.1:{self.port}"
        self.url = f"http://{self.address}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.begin_shutdown()
        try:
            assert self.process.wait(TIMEOUT_SECONDS / 2) == 0
        finally:
            self.process.kill()

    def begin_shutdown(self):
        self.process.stdin.close()

    def connect(self, source="127.0.0.1"):
        return socket.create_connection(("127.0.0.1", self.port), TIMEOUT_SECONDS, (source, 0))

    def fetch(self, path, body=None, headers=None, method=None):
        request = urllib.request.Request(self.url + path, body, headers or {}, method=method)
        try:
            reply = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
                request, timeout=TIMEOUT_SECONDS
            )
        except urllib.error.HTTPError as error:
            reply = error
        with reply:
            return reply.status, reply.headers, reply.read()

    def events(self, text):
        return json.loads(self.fetch(f"/events/{text}")[2])


class HTTP2:
    """One connection, which keeps all that it hears."""

    def __init__(self, server, source="127.0.0.1"):
        self.socket = server.connect(source)
        self.session = h2.connection.H2Connection(h2.config.H2Configuration(header_encoding="utf-8"))
        self.session.initiate_connection()
        self.headers, self.bodies = defaultdict(dict), defaultdict(bytes)
        self.ended, self.resets, self.goaway = set(), {}, None
        self.grants_window = True

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()

    def flush(self):
        self.socket.sendall(self.session.data_to_send())

    def start(self, path, headers=(), body=None, end=True):
        stream = self.session.get_next_available_stream_id()
        method = "GET" if body is None else "POST"
        start = [(":method", method), (":scheme", "http"), (":authority", "test"), (":path", path)]
        self.session.send_headers(stream, [*start, *headers], end_stream=end and body is None)
        if body is not None:
            self.session.send_data(stream, body, end_stream=end)
        return stream

    def call(self, method, note):
        return self.start(
            f"{SERVICE}/{method}", [("content-type", "application/grpc")], frame(note.SerializeToString())
        )

    def until(self, condition):
        while not condition():
            self.flush()
            data = self.socket.recv(1 << 16)
            assert data, "the server hung up"
            for event in self.session.receive_data(data):
                self.note(event)

    def finish(self, stream):
        self.until(lambda: stream in self.ended)
        return self.headers[stream], self.bodies[stream]

    def await_hang_up(self):
        self.flush()
        while self.socket.recv(1 << 16):
            pass

    def note(self, event):
        match event:
            case h2.events.ResponseReceived() | h2.events.TrailersReceived():
                self.headers[event.stream_id].update(event.headers)
            case h2.events.DataReceived():
                self.bodies[event.stream_id] += event.data
                if self.grants_window:
                    self.session.acknowledge_received_data(event.flow_controlled_length, event.stream_id)
            case h2.events.StreamEnded():
                self.ended.add(event.stream_id)
            case h2.events.StreamReset():
                self.resets[event.stream_id] = event.error_code
            case h2.events.ConnectionTerminated():
                self.goaway = event.error_code
