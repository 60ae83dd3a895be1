"""Streams as a browser reads them, while processes come and go."""

import http.client
import json
import struct
from contextlib import closing

from harness import PATIENCE, Server, eventually
from plain import Person


class Stream:
    def __init__(self, server, activity, token=None):
        message = json.dumps({"activityId": activity.activity_id}).encode()
        headers = {"Content-Type": "application/connect+json"}
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
        body = struct.pack(">BI", 0, len(message)) + message
        connection.request("POST", "/api/movejoin.v1.ActivityService/WatchActivity", body, headers)
        self.response = connection.getresponse()
        self.last = None

    def next(self):
        """The next message that is not a repeat."""
        while True:
            _, length = struct.unpack(">BI", self.response.read(5))
            message = json.loads(self.response.read(length))
            if message != self.last:
                self.last = message
                return message

    def close(self):
        self.response.close()


def test_a_hang_up_frees_the_stream(server):
    def is_watched_by(count):
        return f"\nmovejoin_watchers {count}\n".encode() in server.request("GET", "/metrics").body

    game = Person(server).create()
    streams = [Stream(server, game) for _ in range(50)]
    assert all(stream.next()["participantsCount"] == 1 for stream in streams)
    assert is_watched_by(50)
    for stream in streams:
        stream.close()
    eventually(lambda: is_watched_by(0))


def test_a_stream_outlives_the_database_and_misses_nothing(postgres, database, server):
    ann, ben = Person(server), Person(server)
    game = ann.create()
    with Server("--database-url", database) as other, closing(Stream(other, game, ann.token)) as stream:
        assert stream.next()["participantsCount"] == 1
        postgres.stop()
        try:
            eventually(lambda: "live updates delayed" in other.output)
        finally:
            postgres.start()
        eventually(lambda: ben.join(game).status == 200)
        assert stream.next()["participantsCount"] == 2
    assert '"level":"error"' not in other.output


def test_a_shutdown_tells_readers_to_come_back(server):
    with closing(Stream(server, Person(server).create())) as stream:
        assert stream.next()["participantsCount"] == 1
        assert server.stop() == 0
        assert stream.next()["error"]["code"] == "unavailable"
