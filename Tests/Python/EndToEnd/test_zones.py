"""Times by the system's tzdata, with Python's zoneinfo as the oracle."""

import html
import re
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from harness import FOOTBALL, Server, sql
from plain import Person
from post import PostOffice, call, text_of

EVENING = time(19)


def shipped_cities(server):
    cities = call(server, "CatalogService/ListCities")["cities"]
    assert len(cities) > 100
    return cities


def evening(zone, days_ahead):
    return datetime.combine(datetime.now(zone).date() + timedelta(days_ahead), EVENING, zone)


def create(person, city, start, **request):
    activity = {"title": "Football", "cityId": city["cityId"], "activityTypeId": FOOTBALL}
    activity["startsAt"] = start.astimezone(UTC).isoformat()
    return call(person, "ActivityService/CreateActivity", activity=activity, **request)


def occurrences(person, first):
    request = {"seriesId": first["seriesId"], "pageSize": 100}
    while True:
        page = call(person, "ActivityService/SearchActivities", **request)
        yield from page["activities"]
        if not (token := page.get("nextPageToken")):
            return
        request["pageToken"] = token


def test_a_weekly_series_keeps_its_wall_clock_time_for_two_years_in_every_shipped_city(server, database):
    person = Person(server)
    for city in shipped_cities(server):
        zone = ZoneInfo(city["timeZone"])
        first = create(person, city, evening(zone, 2), recurrence={})
        # Editing a postponed game with the following makes all the games before it, which spares the wait.
        postponed = {
            "activityId": first["activityId"],
            "startsAt": evening(zone, 728).astimezone(UTC).isoformat(),
        }
        call(person, "ActivityService/UpdateActivity", activity=postponed)
        retitled = {"activityId": first["activityId"], "title": "Final"}
        call(person, "ActivityService/UpdateActivity", activity=retitled, andFollowing=True)
        games = list(occurrences(server, first))[:-1]
        expected = [evening(zone, 2 + 7 * week) for week in range(1, 104)]
        assert [datetime.fromisoformat(game["startsAt"]) for game in games] == expected, city
        assert [game.get("utcOffsetSeconds", 0) for game in games] == [
            start.utcoffset().total_seconds() for start in expected
        ], city
        sql(database, "DELETE FROM activities")


def test_clock_changes_are_those_of_tzdata(server):
    now = datetime.now(UTC)
    for city in shipped_cities(server):
        zone = ZoneInfo(city["timeZone"])
        reply = call(server, "CatalogService/ListClockChanges", cityId=city["cityId"])
        changes = [(now, reply.get("utcOffsetSeconds", 0))] + [
            (datetime.fromisoformat(change["changesAt"]), change.get("utcOffsetSeconds", 0))
            for change in reply.get("clockChanges", [])
        ]
        edges = [moment + timedelta(seconds=step) for moment, _ in changes[1:] for step in (-1, 0)]
        for moment in edges + [now + timedelta(days) for days in range(1, 3 * 365)]:
            told = [offset for start, offset in changes if start <= moment][-1]
            assert told == moment.astimezone(zone).utcoffset().total_seconds(), (city, moment)


@pytest.mark.parametrize("days_ahead", [30, 210])
def test_mail_and_previews_show_the_venues_time_in_every_shipped_city(database, days_ahead):
    with PostOffice() as post, Server("--database-url", database, "--smtp-url", post.url) as server:
        organiser, player = Person(server), post.verify(Person(server))
        cities = shipped_cities(server)
        for city in cities:
            game = create(organiser, city, evening(ZoneInfo(city["timeZone"]), days_ahead))
            page = server.request("GET", f"/activities/{game['activityId']}").body.decode()
            assert f", 19:00 · {city['cityName']}" in html.unescape(page), city
            call(player, "RosterService/JoinActivity", activityId=game["activityId"])
            call(organiser, "ActivityService/CancelActivity", activityId=game["activityId"])
        mail = post.mail_to(player.email, 1 + len(cities))[1:]
        starts = [re.search(r"\d{4}, (\d\d:\d\d) - .*\((.+)\)", text_of(each)).groups() for each in mail]
        assert sorted(starts) == sorted(("19:00", city["timeZone"]) for city in cities)
