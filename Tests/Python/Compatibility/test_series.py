"""A series that a release laid out by outdated zone rules is put right by today's program."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from harness import BINARY, FOOTBALL, Server, eventually, scratch_folder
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
