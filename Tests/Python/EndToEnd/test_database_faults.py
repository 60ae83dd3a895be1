"""What callers see when PostgreSQL runs short of something, or changes under the server."""

import pytest
from harness import Server, movejoin, sql
from plain import Person, refusal
from pooler import pgbouncer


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


def test_callers_do_not_notice_a_column_that_changes_under_prepared_statements(database):
    with Server("--database-url", database, "--threads", 1) as server:
        ann = Person(server)
        game = ann.create()
        calls = [
            lambda: ann.request("GET", f"/api/activities/{game.activity_id}"),
            lambda: ann.request("GET", f"/api/history/{ann.id}"),
            lambda: ann.request("GET", f"/api/activities_list/{game.city_id}"),
            lambda: ann.join(game),
        ]
        for call in calls:
            for kind in 'text COLLATE "C"', "varchar(200)", "text":
                assert call().status == 200
                # To PostgreSQL each is a new type. To the server it is the same text.
                sql(database, f"ALTER TABLE activities ALTER title TYPE {kind}")
                assert call().status == 200, server.output


def test_a_connection_whose_triggers_know_an_old_type_is_replaced(database):
    sql(
        database,
        """ALTER TABLE activity_participants ADD score integer;
        CREATE FUNCTION rate() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN PERFORM NEW.score + 1; RETURN NEW; END';
        CREATE TRIGGER rates BEFORE INSERT ON activity_participants FOR EACH ROW EXECUTE FUNCTION rate()""",
    )
    with Server("--database-url", database, "--threads", 1) as server:
        ann, ben = Person(server), Person(server)
        game = ann.create()
        sql(database, "ALTER TABLE activity_participants ALTER score TYPE bigint")
        assert ben.join(game).status in (200, 503)
        assert ben.join(game).status == 200


def test_no_size_of_reply_is_left_unread_in_a_large_tls_record(postgres, database):
    with (
        pgbouncer(postgres, database, pool_mode="session", pkt_buf=32768) as pooled,
        Server("--database-url", f"{pooled}?sslmode=require", "--threads", 1) as server,
    ):
        ann = Person(server)
        for _ in range(5):
            ann.create()
        # libpq's buffer has 16 KB. A part of a row that it holds leaves too little room for a full record.
        for size in range(4500, 8000, 100):
            sql(database, f"UPDATE activities SET description = repeat('x', {size})")
            for _ in range(10):
                assert ann.request("GET", f"/api/history/{ann.id}").status == 200, size


@pytest.mark.parametrize(
    "settings",
    [
        {"pool_mode": "transaction"},
        {"pool_mode": "transaction", "server_round_robin": 1, "min_pool_size": 4},
        {"pool_mode": "statement"},
    ],
)
def test_a_pooler_that_shares_sessions_is_refused_with_the_way_out(postgres, database, settings):
    with pgbouncer(postgres, database, **settings) as pooled:
        for command in ["migrate", "up"], ["serve", "--port", 0], ["admin", "reports"]:
            run = movejoin(*command, "--database-url", pooled)
            assert run.returncode == 1 and "pool_mode to session" in run.stderr
        # Nothing is left in the sessions that the pooler's other clients get.
        assert sql(pooled, "SELECT count(*) FROM pg_prepared_statements") == ["0"]
