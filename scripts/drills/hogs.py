"""Ways for one caller, within the rate limits, to try to take a whole server.

Each prepares its rows, yields when it is ready for the bystander to start, and then does its worst.
"""

import gzip
import selectors
import socket
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from urllib.parse import urlsplit

from .callers import Caller, Reply, watch_request
from .processes import Postgres

CITY = 2
FIRST_PAGE = f"/api/activities_list/{CITY}"
LARGEST_PAGE = f"{FIRST_PAGE}?page_size=100"
JSON = {"accept": "application/json"}


def random_text(characters: int) -> str:
    """SQL for text of four bytes a character, which differs for each row `n` and so is slow to compress."""
    character = "chr(131072 + (random() * 40000)::integer + 0 * (n + i))"
    return f"(SELECT coalesce(string_agg({character}, ''), '') FROM generate_series(1, {characters}) i)"


@dataclass
class Scene:
    hog: Caller
    database: Postgres
    # What the bystander reads, joins and watches. A hog may put a game of its own in its place.
    game: str
    seconds: float

    def add_activities(self, count: int, characters: int = 0, invite_code: str = "NULL") -> None:
        """Upcoming ones, which the hog organises and has joined."""
        self.database.sql(
            f"""
            WITH added AS (
              INSERT INTO activities (
                created_at, closes_at, ends_at, city_id, activity_type_id, capacity, status, has_location,
                creator_id, title, description, venue, words, invite_code)
              SELECT now(), start, start + interval '1 hour', {CITY}, 1, 10, 1, false,
                {self.hog.user_id}, 'Game', {random_text(characters)}, {random_text(characters // 20)},
                ' game', {invite_code}
              FROM generate_series(1, {count}) n,
                LATERAL (SELECT now() + (n + 1440) * interval '1 minute') s (start)
              RETURNING activity_id)
            INSERT INTO activity_participants (activity_id, user_id, joined_at)
            SELECT activity_id, {self.hog.user_id}, now() FROM added""",
            "ANALYZE",
        )

    def repeat(self, call: Callable[[], Reply], at_once: int) -> set[int]:
        """Keeps that many calls under way until the time is up, and returns their statuses."""
        end = time.monotonic() + self.seconds

        def keep_calling(_: int) -> set[int]:
            statuses = {call().status}
            while time.monotonic() < end:
                statuses.add(call().status)
            return statuses

        with ThreadPoolExecutor(at_once) as pool:
            return set().union(*pool.map(keep_calling, range(at_once)))

    def read_all(self, connections: list[socket.socket]) -> None:
        end = time.monotonic() + self.seconds
        with selectors.DefaultSelector() as selector:
            for connection in connections:
                selector.register(connection, selectors.EVENT_READ, connection)
            while time.monotonic() < end:
                for key, _ in selector.select(0.1):
                    if not key.data.recv(1 << 20):
                        selector.unregister(key.data)


def require(condition: bool, otherwise: str) -> None:
    if not condition:
        raise RuntimeError(otherwise)


def empty_messages(scene: Scene) -> Iterator[None]:
    bomb = gzip.compress(b"\x0a\x00" * 524_288)
    yield
    statuses = scene.repeat(
        lambda: scene.hog.request("/api/activities", bomb, {"Content-Encoding": "gzip"}), 8
    )
    require(413 in statuses and statuses <= {413, 429}, f"the statuses were {statuses}, not 413")


def pages(scene: Scene, connections: int, reads: bool, encoding: str = "identity") -> Iterator[None]:
    scene.add_activities(100, characters=2000)
    size = len(scene.hog.request(LARGEST_PAGE, headers=JSON).body)
    require(size > 800_000, f"the page has only {size} bytes")
    yield
    with ExitStack() as stack:
        headers = JSON | {"accept-encoding": encoding}
        opened = [
            stack.enter_context(scene.hog.ask_on_streams(LARGEST_PAGE, headers, 256, reads))
            for _ in range(connections)
        ]
        scene.read_all(opened if reads else [])


def hidden_games(scene: Scene) -> Iterator[None]:
    scene.add_activities(8500, invite_code="md5(n::text)")
    yield
    with ExitStack() as stack:
        scene.read_all(
            [stack.enter_context(scene.hog.ask_on_streams(FIRST_PAGE, JSON, 250, True)) for _ in range(4)]
        )


def series(scene: Scene) -> Iterator[None]:
    start = datetime.now(UTC) + timedelta(days=1)
    activity = {"title": "Daily", "cityId": CITY, "activityTypeId": 1, "capacity": 10}
    request = {
        "activity": activity | {"startsAt": f"{start:%Y-%m-%dT%H}:00:00Z"},
        "recurrence": {"intervalWeeks": 1, "weekdays": [1, 2, 3, 4, 5, 6, 7]},
    }
    yield
    with ThreadPoolExecutor(60) as pool:
        replies = list(
            pool.map(partial(scene.hog.attempt, "ActivityService/CreateActivity"), [request] * 120)
        )
    statuses = {reply.status for reply in replies}
    require(200 in statuses and 500 not in statuses, f"the statuses were {statuses}")


def deletion(scene: Scene) -> Iterator[None]:
    scene.add_activities(25_500)
    yield
    scene.hog.call("AccountService/DeleteAccount", {})


def comments(scene: Scene) -> Iterator[None]:
    scene.game = scene.hog.create(capacity=30_000)
    scene.database.sql(
        """
        INSERT INTO users (
          email, email_key, password_hash, language, created_at, email_verified, unsubscribe_token)
        SELECT n || '@example.org', n || '@example.org', '', 'en', now(), true, md5(n::text)
        FROM generate_series(1, 29000) n""",
        # The trigger that counts places would take minutes over so many in one transaction.
        "SET session_replication_role = replica",
        f"""
        INSERT INTO activity_participants (activity_id, user_id, joined_at)
        SELECT {scene.game}, user_id, now() FROM users WHERE password_hash = ''""",
        f"UPDATE activities SET participants_count = 29001 WHERE activity_id = {scene.game}",
        "ANALYZE",
    )
    yield
    for number in range(7):
        scene.hog.call("CommentService/PostComment", {"activityId": scene.game, "text": f"Comment {number}"})
    # The notices may still be going out.
    time.sleep(scene.seconds)


def watchers(scene: Scene) -> Iterator[None]:
    request = watch_request(scene.game, padding=12_000)
    yield
    with ExitStack() as stack:
        for _ in range(6620):
            # The server may turn a connection away before its request is in.
            with suppress(ConnectionError):
                connection = stack.enter_context(scene.hog.connect())
                connection.sendall(request)
                connection.recv(1)
        time.sleep(scene.seconds)


def feed(scene: Scene) -> Iterator[None]:
    scene.add_activities(1000, characters=900)
    path = urlsplit(scene.hog.call("AccountService/GetCalendarFeed", {})["url"]).path
    yield
    statuses = scene.repeat(lambda: scene.hog.request(path), 16)
    require(200 in statuses, f"the statuses were {statuses}")


def table_locks(scene: Scene) -> Iterator[None]:
    yield
    for table in ["mail", "jobs", "notices"]:
        scene.database.sql(f"BEGIN; LOCK TABLE {table}; SELECT pg_sleep({scene.seconds / 2}); COMMIT")


HOGS: dict[str, Callable[[Scene], Iterator[None]]] = {
    "empty-messages": empty_messages,
    "unread-pages": partial(pages, connections=64, reads=False),
    "read-pages": partial(pages, connections=5, reads=True),
    "gzipped-pages": partial(pages, connections=5, reads=True, encoding="gzip"),
    "hidden-games": hidden_games,
    "series": series,
    "deletion": deletion,
    "comments": comments,
    "watchers": watchers,
    "feed": feed,
    "table-locks": table_locks,
}
