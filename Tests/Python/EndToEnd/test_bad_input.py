import gzip
import json
import random

from harness import KYIV
from plain import Person, refusal

# isort: split
from movejoin.v1.activity_pb2 import Activities, Activity
from movejoin.v1.problem_pb2 import Problem

MALFORMED, TOO_LARGE, INVALID = (400, "MALFORMED_MESSAGE"), (413, "TOO_LARGE"), (400, "INVALID_FIELD")
ACTIVITY = Activity(
    title="Football", city_id=KYIV, activity_type_id=1, location={"latitude": 1}, max_guests=2
)
BODY = Activities(activities=[ACTIVITY]).SerializeToString()


def test_each_bad_body_gets_its_problem(server):
    ann = Person(server)
    as_json, zipped = {"Content-Type": "application/json"}, {"Content-Encoding": "gzip"}
    cases = [
        (BODY[:-1], {}, MALFORMED),
        (b"\x0a\xff\xff\xff\xff\x07", {}, MALFORMED),
        (b"\x0a\x03\x22\x01\xff", {}, MALFORMED),
        (b"\x1b" * 100_000, {}, MALFORMED),
        (b'{"activities": []}', {}, MALFORMED),
        (b"\x0a\x00" * 2, {}, INVALID),
        (b"\x0a\x00" * 500_000, {}, TOO_LARGE),
        (b"", {}, INVALID),
        (b"\x00" * (2**20 + 1), {}, TOO_LARGE),
        (gzip.compress(b"\x00" * 2**26), zipped, TOO_LARGE),
        (BODY, zipped, MALFORMED),
        (BODY, as_json, MALFORMED),
        (b'{"activities": [{"title": 5}]}', as_json, MALFORMED),
        (b'{"activities": [{"capacity": 4294967298}]}', as_json, MALFORMED),
        (b'{"x":' * 100_000, as_json, MALFORMED),
    ]
    for body, headers, expected in cases:
        reply = ann.request("POST", "/api/activities", body, headers | {"Accept": "application/x-protobuf"})
        assert refusal(reply) == expected, body[:40]
    problem = Problem.FromString(ann.request("POST", "/api/activities", b"\x0a\x03\x22\x01\xff").body)
    assert problem.field == "activities[0].title" and "UTF-8" in problem.message


def test_damaged_bodies_are_taken_or_refused_but_never_fail(server):
    ann, dice = Person(server), random.Random(2)
    statuses = set()
    for _ in range(300):
        body = bytearray(BODY)
        for _ in range(dice.randint(1, 3)):
            body[dice.randrange(len(body))] = dice.randrange(256)
        statuses.add(ann.request("POST", "/api/activities", bytes(body)).status)
    assert {200, 400} <= statuses <= {200, 400, 403}


def test_each_bad_path_gets_its_problem(server):
    ann = Person(server)
    cases = {
        "/api/activities/9223372036854775807": (404, "ACTIVITY_NOT_FOUND"),
        "/api/activities/9223372036854775808": INVALID,
        "/api/activities/1e3": INVALID,
        "/api/activities/1%00": INVALID,
        "/api/activities/-1": (404, "ACTIVITY_NOT_FOUND"),
        "/api/activities_list/4294967297": INVALID,
        "/api/activities_list/0": (404, "CITY_NOT_FOUND"),
        "/api/activities_list/9999": (404, "CITY_NOT_FOUND"),
        "/api/activities_list/1?page_size=x": INVALID,
        "/api/activities_list/1?page_size=-1": INVALID,
        "/api/cities?query=%00": INVALID,
        f"/api/authorize/{ann.id}/a%0D%0Ab/c": INVALID,
        "/api/sessions/ann@example.org/password": (404, "NO_SUCH_ROUTE"),
        "/api/activities/1/": (404, "NO_SUCH_ROUTE"),
        "/api/sessions?email=ann&password=x": (405, "WRONG_METHOD"),
    }
    for token in (
        "x",
        "search.1",
        "roster.1.1",
        "search.-1.1",
        "search.zzzzzzzzzzzz.1",
        "search.1.zzzzzzzzzzzzzz",
        "%FF",
    ):
        cases[f"/api/activities_list/1?page_token={token}"] = INVALID
    assert {path: refusal(ann.request("GET", path)) for path in cases} == cases


def test_a_bad_token_is_refused_even_where_none_is_needed(server):
    for credentials in "Bearer nonsense", "Bearer", "Bearer two words", "token-without-a-scheme":
        assert refusal(server.request("GET", "/api/cities", headers={"Authorization": credentials})) == (
            401,
            "NO_SESSION",
        )


def test_another_schemes_credentials_are_ignored(server):
    for credentials in "Basic YTpi", 'Digest username="proxy", realm="site"':
        headers = {"Authorization": credentials}
        assert server.request("GET", "/api/cities", headers=headers).status == 200
        assert refusal(server.request("GET", "/api/history/1", headers=headers)) == (401, "NO_SESSION")


def test_an_rpc_error_carries_the_problem_too(server):
    path = "/api/movejoin.v1.ActivityService/GetActivity"
    reply = server.request("POST", path, b"\x08", headers={"Content-Type": "application/proto"})
    detail = json.loads(reply.body)["details"][0]
    assert (reply.status, detail["type"], detail["debug"]["reason"]) == (
        400,
        "movejoin.v1.Problem",
        MALFORMED[1],
    )
