import random
from datetime import UTC, datetime, timedelta

from harness import sql
from icalendar import Calendar
from plain import Person, refusal
from post import call

START = (datetime.now(UTC) + timedelta(days=3)).replace(microsecond=0)


def read(reply):
    assert (reply.status, reply.headers["Content-Type"]) == (200, "text/calendar; charset=utf-8")
    *lines, rest = reply.body.split(b"\r\n")
    assert rest == b""
    for line in lines:
        # Each line is whole UTF-8 by itself.
        assert 0 < len(line) <= 75 and not {"\r", "\n"} & set(line.decode())
    calendar = Calendar.from_ical(reply.body)
    assert calendar.subcomponents and not any(part.errors for part in calendar.walk())
    return calendar.events


def download(caller, activity, query=""):
    return caller.request("GET", f"/api/activities/{activity.activity_id}/calendar.ics{query}")


def feed_path(person, method="GetCalendarFeed"):
    return call(person, f"AccountService/{method}")["url"].removeprefix(person.server.url)


def test_text_and_times_read_back(server):
    ann, dice = Person(server), random.Random(5)
    pieces = [*'aї⚽🏃,;:\\" n', ",\u20dd", "\\n", "%2C", "\u2028", "END:VEVENT"]
    texts = [
        ("Футбол у неділю; м’яч, бутси й ґетри " * 2 + "є", "Збираємося о сьомій,\nбіля воріт; " * 55 + "!")
    ]
    for _ in range(25):
        title, description = dice.choices(pieces, k=9), dice.choices([*pieces, "\n", "\r\n", "\t"], k=150)
        texts.append((f"<{''.join(title)}>", f"<{''.join(description)}>"))
    games = [
        ann.create(
            title=title,
            description=description,
            venue=title,
            starts_at=START + timedelta(hours=hours),
            location={"latitude": -0.00001, "longitude": 30.5},
        )
        for hours, (title, description) in enumerate(texts)
    ]
    in_feed = read(server.request("GET", feed_path(ann)))
    for game, (title, description), listed in zip(games, texts, in_feed, strict=True):
        for event in listed, *read(download(server, game)):
            assert (event["SUMMARY"], event["LOCATION"]) == (title, f"{title}, Kyiv")
            assert event["DESCRIPTION"] == description.replace("\r\n", "\n")
            assert (event.start, event.end) == (game.starts_at.ToDatetime(UTC), game.ends_at.ToDatetime(UTC))
            assert (event["GEO"].latitude, event["GEO"].longitude) == (-0.00001, 30.5)
            assert (event["UID"], event["URL"]) == (
                listed["UID"],
                f"{server.url}/activities/{game.activity_id}",
            )
    assert len({event["UID"] for event in in_feed}) == len(games)


def test_an_entry_keeps_its_uid_through_a_promotion_a_rename_and_a_cancellation(server):
    ann, ben, cleo = Person(server), Person(server), Person(server)
    game = ann.create(starts_at=START, capacity=2)
    path = feed_path(cleo)
    assert read(server.request("GET", path)) == []
    ben.join(game)
    call(cleo, "RosterService/JoinActivity", activityId=game.activity_id, waitIfFull=True)
    seen = read(server.request("GET", path))
    call(ben, "RosterService/LeaveActivity", activityId=game.activity_id)
    seen += read(server.request("GET", path))
    call(ann, "ActivityService/UpdateActivity", activity={"activityId": game.activity_id, "title": "Futsal"})
    seen += read(download(server, game))
    call(ann, "ActivityService/CancelActivity", activityId=game.activity_id)
    seen += read(server.request("GET", path))
    assert [event["STATUS"] for event in seen] == ["TENTATIVE", "CONFIRMED", "CONFIRMED", "CANCELLED"]
    assert len({event["UID"] for event in seen}) == 1 and seen[2]["SUMMARY"] == "Futsal"
    sequences = [event["SEQUENCE"] for event in seen]
    assert sequences == sorted(set(sequences))


def test_only_the_right_link_opens_a_calendar(server):
    ann = Person(server)
    hidden, undated = ann.create(starts_at=START, invite_only=True), ann.create()
    assert refusal(download(server, hidden)) == (404, "ACTIVITY_NOT_FOUND")
    assert len(read(download(server, hidden, f"?invite_code={hidden.invite_code}"))) == 1
    assert download(ann, hidden).headers["Cache-Control"] == "private"
    assert refusal(download(server, undated)) == (409, "NO_START")

    old = feed_path(ann)
    assert feed_path(ann) == old
    reply = server.request("GET", feed_path(ann, "ReplaceCalendarFeed"))
    assert len(read(reply)) == 1 and reply.headers["Cache-Control"] == "no-store"
    for path in old, "/api/calendars/%00/movejoin.ics":
        assert refusal(server.request("GET", path)) == (404, "FEED_NOT_FOUND")


def test_an_entry_is_stamped_with_its_last_revision(server, database):
    ann, ben = Person(server), Person(server)
    game = ann.create(starts_at=START)
    earlier = datetime(2020, 1, 2, 3, 4, 5, tzinfo=UTC)
    # With its triggers off, this makes the activity look as if nothing had happened to it since.
    all_columns = sql(database, "SELECT attname FROM pg_attribute WHERE attrelid = 'activities'::regclass")
    columns = {"created_at", "revised_at"} & set(all_columns)
    settings = ", ".join(f"{column} = '{earlier}'" for column in columns)
    sql(database, f"SET session_replication_role = replica; UPDATE activities SET {settings}")
    assert read(download(server, game))[0]["DTSTAMP"].dt == earlier
    ben.join(game)
    assert read(download(server, game))[0]["DTSTAMP"].dt > earlier


def test_a_feed_stays_small_and_keeps_the_next_games_descriptions(server):
    ann = Person(server)
    activity = {"title": "Football", "cityId": 1, "activityTypeId": 1, "description": "🏐" * 2000}
    activity["startsAt"] = START.isoformat()
    for _ in range(2):
        call(
            ann, "ActivityService/CreateActivity", activity=activity, recurrence={"weekdays": [*range(1, 8)]}
        )
    reply = server.request("GET", feed_path(ann))
    described = ["DESCRIPTION" in event for event in read(reply)]
    assert described == [True] * 32 + [False] * (170 - 32)
    assert len(reply.body) < 400_000
