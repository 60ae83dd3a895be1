"""Callers who each have an IP address of their own on loopback."""

import http.client
import json
import socket
import struct
from contextlib import closing, nullcontext
from typing import NamedTuple

from .players import HUNG_AFTER, Message


class Reply(NamedTuple):
    status: int
    body: bytes


def watch_request(activity_id: str, padding: int = 0) -> bytes:
    """`padding` goes into both a header and the message, to make the stream hold more memory."""
    message = json.dumps({"activityId": activity_id, "padding": "a" * padding}).encode()
    body = len(message).to_bytes(5) + message
    lines = [
        "POST /movejoin.v1.ActivityService/WatchActivity HTTP/1.1",
        "Host: drill",
        "Content-Type: application/connect+json",
        f"Content-Length: {len(body)}",
        f"X-Padding: {'a' * padding}",
    ]
    return "\r\n".join([*lines, "", ""]).encode() + body


class Caller:
    """A new account. Each call has a new connection, until `keep_connection`."""

    def __init__(self, port: int, source: str, name: str) -> None:
        self.port = port
        self.source = source
        self.kept: http.client.HTTPConnection | None = None
        self.headers: dict[str, str] = {}
        user = {"email": f"{name}@example.org", "password": "correct horse"}
        session = self.call("AccountService/SignUp", {"user": user})
        self.headers["Authorization"] = f"Bearer {session['token']}"
        self.user_id: str = session["user"]["userId"]

    def connect(self) -> socket.socket:
        return socket.create_connection(("127.0.0.1", self.port), HUNG_AFTER, (self.source, 0))

    def keep_connection(self) -> None:
        self.kept = self._new_connection()
        self.kept.connect()

    def _new_connection(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection("127.0.0.1", self.port, HUNG_AFTER, (self.source, 0))

    def request(self, path: str, body: bytes | None = None, headers: dict[str, str] | None = None) -> Reply:
        with nullcontext(self.kept) if self.kept else closing(self._new_connection()) as connection:
            connection.request("GET" if body is None else "POST", path, body, self.headers | (headers or {}))
            response = connection.getresponse()
            return Reply(response.status, response.read())

    def attempt(self, method: str, request: Message) -> Reply:
        body = json.dumps(request).encode()
        return self.request(f"/movejoin.v1.{method}", body, {"Content-Type": "application/json"})

    def call(self, method: str, request: Message) -> Message:
        reply = self.attempt(method, request)
        if reply.status != 200:
            raise RuntimeError(f"{method} got {reply.status}: {reply.body[:200]!r}")
        message: Message = json.loads(reply.body)
        return message

    def create(self, capacity: int) -> str:
        activity = {"title": "Game", "cityId": 1, "activityTypeId": 1, "capacity": capacity}
        return str(self.call("ActivityService/CreateActivity", {"activity": activity})["activityId"])

    def watch(self, activity_id: str) -> None:
        """Waits for the first message of a stream, and hangs up."""
        with self.connect() as connection:
            connection.sendall(watch_request(activity_id))
            with closing(http.client.HTTPResponse(connection)) as response:
                response.begin()
                if response.status != 200 or response.read(1) != b"\0":
                    raise RuntimeError("WatchActivity was refused")

    def ask_on_streams(self, path: str, headers: dict[str, str], streams: int, reads: bool) -> socket.socket:
        """Opens an HTTP/2 connection, and asks for `path` on that many streams at once."""
        fields = {":method": "GET", ":scheme": "http", ":authority": "drill", ":path": path} | headers
        block = b"".join(b"\0" + _literal(name) + _literal(value) for name, value in fields.items())
        window = 2**30 if reads else 0
        frames = [
            b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n",
            _frame(SETTINGS, struct.pack(">HI", STREAM_WINDOW, window)),
        ]
        if reads:
            frames.append(_frame(WINDOW_UPDATE, window.to_bytes(4)))
        frames += [_frame(HEADERS, block, WHOLE_REQUEST, 2 * number + 1) for number in range(streams)]
        connection = self.connect()
        connection.sendall(b"".join(frames))
        return connection


# The little of HTTP/2 that it takes to send requests (RFC 9113 and RFC 7541).
HEADERS, SETTINGS, WINDOW_UPDATE = 1, 4, 8
STREAM_WINDOW = 4
WHOLE_REQUEST = 0x05


def _frame(kind: int, payload: bytes, flags: int = 0, stream: int = 0) -> bytes:
    return len(payload).to_bytes(3) + struct.pack(">BBI", kind, flags, stream) + payload


def _literal(text: str) -> bytes:
    """For text of fewer than 127 bytes."""
    return bytes([len(text)]) + text.encode()
