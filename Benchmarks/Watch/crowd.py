"""Many open WatchActivity streams, each on a connection of its own, as browsers would hold them."""

import json
import select
import socket
import struct
import sys
import time
from collections.abc import Iterable

from stage import Request, Server, token


def call(method: str, player: int, activity: int, is_stream: bool = False) -> Request:
    body = json.dumps({"activityId": activity}).encode()
    kind = "application/connect+json" if is_stream else "application/json"
    headers = {"Content-Type": kind, "Authorization": f"Bearer {token(player)}"}
    prefix = struct.pack(">BI", 0, len(body)) if is_stream else b""
    return Request("POST", f"/api/movejoin.v1.{method}", headers, prefix + body)


class Crowd:
    def __init__(self, seats: Iterable[tuple[Server, int, int]]) -> None:
        """Opens a stream for each server, player and activity, and waits for its first message."""
        self.poller = select.epoll()
        self.sockets: dict[int, socket.socket] = {}
        starting: set[int] = set()
        for server, player, activity in seats:
            stream = socket.create_connection(("127.0.0.1", server.port))
            stream.sendall(
                call("ActivityService/WatchActivity", player, activity, is_stream=True).on_the_wire()
            )
            self.sockets[stream.fileno()] = stream
            self.poller.register(stream, select.EPOLLIN)
            starting.add(stream.fileno())
            if len(starting) == 100:
                self.wait_for(b'"version"', starting)
        self.wait_for(b'"version"', starting)

    def wait_for(self, text: bytes, waiting: set[int]) -> None:
        """Reads until every stream in `waiting` has brought `text`, and empties the set."""
        deadline = time.monotonic() + 60
        while waiting:
            if time.monotonic() > deadline:
                sys.exit(f"{len(waiting)} streams never brought {text!r}")
            for descriptor, _ in self.poller.poll(1):
                received = self.sockets[descriptor].recv(1 << 16)
                if not received or b'{"error"' in received:
                    sys.exit(f"a stream ended: {received!r}")
                if text in received:
                    waiting.discard(descriptor)

    def close(self) -> None:
        for stream in self.sockets.values():
            stream.close()
        self.poller.close()
