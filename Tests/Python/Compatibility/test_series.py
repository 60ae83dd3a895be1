"""A series that a release laid out by outdated zone rules is put right by today's program."""

import json
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from harness import BINARY, FOOTBALL, Server, eventually, scratch_folder, sql
from plain import Person
from post import call


def test_a_series_keeps_the_wall_clock_time_of_its_first_game(release):
    """The rules of these two cities have changed since those that are frozen into the Swift runtime."""
    folder, firsts = scratch_folder(), []
    with Server("--data-dir", folder, binary=release.binary) as old:
        ann = Person(old)
        for name in "Vancouver", "Casablanca":
            city = call(old, "CatalogService/ListCities", query=name)["cities"][0]
            zone = ZoneInfo(city["timeZone"])
            for days_ahead in range(7, 372, 60):
                start = datetime.combine(datetime.now(zone) + timedelta(days_ahead), time(19), zone)
                activity = {"title": "Football", "cityId": city["cityId"], "activityTypeId": FOOTBALL}
                activity["startsAt"] = start.astimezone(UTC).isoformat()
                firsts.append(call(ann, "ActivityService/CreateActivity", activity=activity, recurrence={}))

    def times(server):
        return {
            datetime.fromisoformat(game["startsAt"]).astimezone(ZoneInfo(game["timeZone"])).time()
            for first in firsts
            for game in call(server, "ActivityService/SearchActivities", seriesId=first["seriesId"])[
                "activities"
            ]
        }

    with Server("--data-dir", folder, binary=BINARY) as new:
        eventually(lambda: times(new) == {time(19)})


class Tuesdays:
    """Six games at 19:00. Times are given as the week's number, the days after its Tuesday, and the hour."""

    def __init__(self, person, city, first_day):
        self.token, self.zone, self.first_day = person.token, ZoneInfo(city["timeZone"]), first_day
        activity = {"title": "Football", "cityId": city["cityId"], "activityTypeId": FOOTBALL}
        activity["startsAt"] = self.at(0, 0, 19).isoformat()
        first = call(person, "ActivityService/CreateActivity", activity=activity, recurrence={"count": 6})
        self.ids = [int(first["activityId"]) + week for week in range(6)]

    def at(self, week, days, hour):
        return datetime.combine(
            self.first_day + timedelta(7 * week + days), time(hour), self.zone
        ).astimezone(UTC)

    def edit_following(self, server, week, **fields):
        body = json.dumps({"activity": {"activityId": self.ids[week], **fields}, "andFollowing": True})
        path, headers = (
            "/api/movejoin.v1.ActivityService/UpdateActivity",
            {"Content-Type": "application/json"},
        )
        assert server.request("POST", path, body, self.token, headers).status == 200

    def move_following(self, server, week, days, hour):
        self.edit_following(server, week, startsAt=self.at(week, days, hour).isoformat())

    def starts(self, server):
        games = [call(server, "ActivityService/GetActivity", activityId=each) for each in self.ids]
        return [datetime.fromisoformat(game["startsAt"]) for game in games]


def city_named(server, name):
    return call(server, "CatalogService/ListCities", query=name)["cities"][0]


def test_a_series_that_both_programs_move_in_turn_lands_where_it_was_sent(release):
    folder, today = scratch_folder(), datetime.now(UTC).date()
    with Server("--data-dir", folder, binary=release.binary) as old:
        games = Tuesdays(Person(old), city_named(old, "Kyiv"), today + timedelta(15 - today.weekday()))
        games.edit_following(old, 0, title="Futsal")
        games.move_following(old, 4, days=2, hour=19)
    url = f"postgresql:///postgres?user=movejoin&host={folder}/postgres"
    with Server("--data-dir", folder, binary=BINARY) as new:
        games.move_following(new, 1, days=0, hour=20)
        expected = [(0, 0, 19), (1, 0, 20), (2, 0, 20), (3, 0, 20), (4, 2, 20), (5, 2, 20)]
        assert games.starts(new) == [games.at(*each) for each in expected]
        with Server("--database-url", url, binary=release.binary) as old:
            games.move_following(old, 1, days=1, hour=20)
        games.move_following(new, 2, days=1, hour=21)
        expected = [(0, 0, 19), (1, 1, 20), (2, 1, 21), (3, 1, 21), (4, 3, 21), (5, 3, 21)]
        assert games.starts(new) == [games.at(*each) for each in expected]


def test_a_series_that_its_organiser_has_put_right_stays_so(release):
    """The first release puts Vancouver's clocks back on the first Sunday of November."""
    folder, today = scratch_folder(), datetime.now(UTC).date()
    first_day = date(today.year + (today.month >= 10), 10, 20)
    with Server("--data-dir", folder, binary=release.binary) as old:
        games = Tuesdays(Person(old), city_named(old, "Vancouver"), first_day)
        expected = [games.at(week, 0, 19) for week in range(6)]
        wrong = [week for week, start in enumerate(games.starts(old)) if start != expected[week]]
        for week in wrong[:1]:
            games.move_following(old, week, days=0, hour=19)
    with Server("--data-dir", folder, binary=BINARY) as new:
        url = f"postgresql:///postgres?user=movejoin&host={folder}/postgres"
        eventually(lambda: sql(url, "SELECT 1 FROM series WHERE slots_anchor IS NULL") == [])
        assert games.starts(new) == expected
