import gzip
import json
from urllib.parse import quote

from harness import KYIV, PASSWORD, dump
from plain import Person, ok, refusal

# isort: split
from movejoin.v1.account_service_pb2 import DeleteAccountRequest
from movejoin.v1.activity_participant_pb2 import ActivityParticipants
from movejoin.v1.activity_pb2 import Activities
from movejoin.v1.activity_type_pb2 import ActivityTypes
from movejoin.v1.city_pb2 import Cities
from movejoin.v1.problem_pb2 import Problem
from movejoin.v1.user_pb2 import User, Users


def test_the_whole_flow(server):
    city = ok(server.request("GET", f"/api/cities?query={quote('Львів')}&country_code=UA"), Cities).cities[0]
    sport = ok(server.request("GET", "/api/activity_types"), ActivityTypes).activity_types[1]
    ann, ben, cleo = Person(server), Person(server), Person(server)
    named = ok(
        ann.request("GET", f"/api/authorize/{ann.id}/{quote('Ганна')}/{quote('A/B+C', safe='')}"), Users
    )
    assert named.users[0] == User(
        user_id=ann.id, name="Ганна", surname="A/B+C", email=ann.email, language="en"
    )

    game = ann.create(city_id=city.city_id, activity_type_id=sport.activity_type_id, capacity=3)

    def counts(path=f"/api/activities_list/{city.city_id}"):
        return [
            activity.participants_count for activity in ok(server.request("GET", path), Activities).activities
        ]

    assert counts() == [1]
    joined = ben.request("GET", f"/api/join/{game.activity_id}/{ben.id}")
    assert [place.display_name for place in ok(joined, ActivityParticipants).activity_participants] == [
        "Ганна A.",
        "",
    ]
    assert joined.headers["Cache-Control"] == "no-store"
    assert counts() == [2]
    ok(cleo.join(game), ActivityParticipants)
    assert counts() == []
    assert counts(f"/api/activities/{game.activity_id}") == [3]
    assert refusal(Person(server).join(game)) == (409, "ACTIVITY_FULL")
    assert len(ok(ben.request("GET", f"/api/history/{ben.id}"), Activities).activities) == 1

    left = ok(ben.request("POST", f"/api/leave/{game.activity_id}/{ben.id}"), ActivityParticipants)
    assert [place.participant_user_id for place in left.activity_participants] == [ann.id, cleo.id]
    assert counts() == [2]
    assert cleo.request("DELETE", f"/api/users/{cleo.id}")[::2] == (204, b"")
    assert counts() == [1]
    assert ben.request("DELETE", "/api/sessions").status == 204
    for gone in ben, cleo:
        assert refusal(gone.request("GET", f"/api/activity_participants/{game.activity_id}")) == (
            401,
            "NO_SESSION",
        )


def test_routes_with_a_user_id_take_only_the_callers(server):
    ann, ben = Person(server), Person(server)
    game = ann.create().activity_id
    routes = [("GET", f"authorize/{ann.id}/A/B"), ("DELETE", f"users/{ann.id}"), ("GET", f"history/{ann.id}")]
    routes += [
        ("GET", f"join/{game}/{ann.id}"),
        ("POST", f"join/{game}/{ann.id}"),
        ("POST", f"leave/{game}/{ann.id}"),
    ]
    for method, path in routes:
        assert refusal(server.request(method, f"/api/{path}")) == (401, "NO_SESSION")
        assert refusal(ben.request(method, f"/api/{path}")) == (403, "NOT_YOU")


def test_after_a_deletion_a_dump_holds_nothing_that_the_person_typed(server, database):
    ann, ben = Person(server), Person(server)
    ok(ann.request("POST", f"/api/authorize/{ann.id}/Zebedee/Quixote"), Users)
    typed = {"title": "Xylophone", "description": "Kumquat", "venue": "Jabberwock"}
    shared = ann.create(**typed, location={"latitude": 12.3456789, "longitude": 98.7654321})
    ok(ben.join(shared), ActivityParticipants)
    ok(ann.join(ben.create()), ActivityParticipants)
    ann.create(**typed)
    traces = [ann.email, "zebedee", "quixote", "12.3456789", "98.7654321", *map(str.lower, typed.values())]

    before = dump(database).lower()
    assert [trace for trace in traces if trace not in before] == []
    assert PASSWORD not in before and ann.token.lower() not in before
    assert (
        ann.request("DELETE", f"/api/users/{ann.id}", DeleteAccountRequest(password=PASSWORD)).status == 204
    )
    after = (dump(database) + server.output).lower()
    assert [trace for trace in traces if trace in after] == []


def test_the_reply_follows_accept_then_the_body_then_protobuf(server):
    ann = Person(server)
    body = (
        '\ufeff{"activities": [{"title": "Біг", "city_id": 1, "activityTypeId": "5", "new": [1]}]}'.encode()
    )
    as_json = {"Content-Type": "Application/JSON; charset=utf-8"}
    assert (
        json.loads(ann.request("POST", "/api/activities", body, as_json).body)["activities"][0]["title"]
        == "Біг"
    )
    for accept in "application/protobuf", "application/json;q=0.2, application/x-protobuf;q=0.9, */*":
        ok(ann.request("POST", "/api/activities", body, as_json | {"Accept": accept}), Activities)
    assert json.loads(
        server.request("GET", "/api/activities/9", headers={"Accept": "application/json"}).body
    ) == {
        "code": "not_found",
        "reason": "ACTIVITY_NOT_FOUND",
        "message": "There is no such activity.",
    }
    for kind in (
        "application/x-protobuf",
        "application/protobuf",
        "application/proto",
        "application/octet-stream",
    ):
        reply = ann.request("POST", "/api/activities", Activities(), {"Content-Type": kind})
        assert Problem.FromString(reply.body).field == "activities"
    refused = ann.request("POST", "/api/activities", body, {"Content-Type": "text/plain"})
    assert refused.status == 415 and "application/json" in Problem.FromString(refused.body).message


def test_caches_are_told_what_a_reply_depends_on(server):
    mine = Person(server).request(
        "GET", "/api/cities", headers={"Accept-Encoding": "gzip", "Accept-Language": "uk"}
    )
    assert mine.headers["Cache-Control"] == "private"
    assert all(
        name in ",".join(mine.headers.get_all("Vary")).lower()
        for name in ["accept-language", "accept-encoding"]
    )
    assert "Київ" in [city.city_name for city in Cities.FromString(gzip.decompress(mine.body)).cities]


def test_lists_take_their_page_from_the_query(server):
    ann = Person(server)
    ids = [ann.create().activity_id for _ in range(3)]
    first = ok(server.request("GET", f"/api/activities_list/{KYIV}?page_size=2"), Activities)
    rest = ok(
        server.request("GET", f"/api/activities_list/{KYIV}?page_token={first.next_page_token}"), Activities
    )
    assert [activity.activity_id for activity in [*first.activities, *rest.activities]] == ids
    assert rest.next_page_token == ""
    clamped = server.request("GET", f"/api/activities_list/{KYIV}?page_size={10**30}")
    assert len(ok(clamped, Activities).activities) == 3
