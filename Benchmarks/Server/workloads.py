"""The requests of each workload, in the order that wrk sends them round and round."""

import json
import random

from stage import FIRST_PLAYER, PLAYERS, Request, Stage, schema, token

NAMES = ["one activity", "city page", "join and leave", "rush", "mix"]
COUNT = 50_000
LAG = 500
"""A leave comes this many joins after its own, which has long been answered."""


def read(path: str, format: str) -> Request:
    return Request("GET", path, {"Accept": "application/json"} if format == "json" else {})


def roster_call(verb: str, activity: int, player: int, format: str) -> Request:
    if format == "json":
        body = json.dumps({"activityId": activity}).encode()
    else:
        body = schema("roster_service").LeaveActivityRequest(activity_id=activity).SerializeToString()
    kind = "application/json" if format == "json" else "application/proto"
    headers = {"Content-Type": kind, "Authorization": f"Bearer {token(player)}"}
    return Request("POST", f"/api/movejoin.v1.RosterService/{verb}Activity", headers, body)


def joins_and_leaves(activities: list[int], format: str) -> list[Request]:
    pairs = [(activity, FIRST_PLAYER + index % PLAYERS) for index, activity in enumerate(activities)]
    return [
        call
        for index, pair in enumerate(pairs)
        for call in (roster_call("Join", *pair, format), roster_call("Leave", *pairs[index - LAG], format))
    ]


def requests(name: str, format: str, stage: Stage) -> list[Request]:
    dice = random.Random(name)
    if name == "one activity":
        return [read(f"/api/activities/{dice.randint(1, stage.activities)}", format) for _ in range(COUNT)]
    if name == "city page":
        return [read(f"/api/activities_list/{city}", format) for city in dice.choices(stage.cities, k=COUNT)]
    if name == "join and leave":
        return joins_and_leaves(
            dice.sample(range(2, stage.activities), min(COUNT, stage.activities) // 2), format
        )
    if name == "rush":
        return joins_and_leaves([1] * PLAYERS, format)
    # Of ten requests: five activities, four pages, and one join or leave.
    sources = [iter(requests(part, format, stage)) for part in NAMES[:3]]
    return [next(sources[part]) for _ in range(COUNT // 10) for part in (0, 1, 0, 1, 0, 1, 0, 1, 0, 2)]
