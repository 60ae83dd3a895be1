"""What callers see when PostgreSQL runs short of something, or changes under the server."""

import pytest
from harness import Server, sql
from plain import Person, refusal


@pytest.mark.parametrize(
    "condition, reason",
    [
        ("disk_full", "DATABASE_FULL"),
        ("out_of_memory", "OVERLOADED"),
        ("insufficient_resources", "OVERLOADED"),
        ("configuration_limit_exceeded", "OVERLOADED"),
        ("io_error", "DATABASE_UNAVAILABLE"),
    ],
)
def test_a_lack_of_resources_is_a_503_that_is_counted_and_passes(database, condition, reason):
    with Server("--database-url", database) as server:
        game, ben = Person(server).create(), Person(server)
        sql(
            database,
            f"""CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE {condition}; END';
            CREATE TRIGGER fails BEFORE INSERT ON activity_participants EXECUTE FUNCTION fail()""",
        )
        reply = ben.join(game)
        assert refusal(reply) == (503, reason) and reply.headers["Retry-After"]
        assert condition in server.output
        metrics = server.request("GET", "/metrics").body.decode()
        assert f'movejoin_failures_total{{reason="{reason}"}} 1' in metrics
        assert ben.request("GET", f"/api/activities/{game.activity_id}").status == 200

        sql(database, "DROP FUNCTION fail CASCADE")
        assert ben.join(game).status == 200
