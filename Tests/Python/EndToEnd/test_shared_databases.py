"""MoveJoin as an ordinary role, in a database that it shares with another program."""

import uuid
from urllib.parse import quote

import pytest
from harness import Server, movejoin, sql
from plain import Person, ok

# isort: split
from movejoin.v1.activity_pb2 import Activities

# Text in a row must not be taken for a part of the script that restores it.
TITLE = "public.users $$ sport.users \\."


class SharedDatabase:
    """Another program has a table in `public` and one in `shop`. MoveJoin's role may read neither."""

    def __init__(self, postgres, schema=None):
        self.admin, self.role = postgres.create_database(migrated=False), f"role_{uuid.uuid4().hex}"
        self.url = self.admin.replace("movejoin@", f"{self.role}@")
        sql(self.admin, f"CREATE ROLE {self.role} LOGIN")
        sql(self.admin, "CREATE TABLE orders (id serial); CREATE SCHEMA shop; CREATE TABLE shop.users ()")
        if schema == "public":
            sql(self.admin, f"GRANT CREATE ON SCHEMA public TO {self.role}")
        elif schema == "$user":
            sql(self.admin, f"CREATE SCHEMA AUTHORIZATION {self.role}")
        elif schema:
            sql(self.admin, f'CREATE SCHEMA "{schema}" AUTHORIZATION {self.role}')
            sql(self.admin, f'ALTER ROLE {self.role} SET search_path = "{schema}"')

    def tables(self):
        return sql(self.admin, "SELECT count(*) FROM pg_tables")


def back_up_a_game(url, file):
    with Server("--database-url", url, "--migrate") as server:
        ann = Person(server)
        ann.create(title=TITLE)
    run = movejoin("backup", file, "--database-url", url)
    assert run.returncode == 0, run.stderr
    return ann, run.stderr


def restore_and_play(ann, file, *where):
    run = movejoin("restore", file, *where)
    assert run.stdout == "Restored 1 accounts and 1 activities.\n", run.stderr
    with Server(*where) as ann.server:
        [game] = ok(ann.request("GET", f"/api/history/{ann.id}"), Activities).activities
        assert game.title == TITLE
        assert Person(ann.server).join(game).status == 200
        assert ann.create().activity_id > game.activity_id


@pytest.mark.parametrize(
    "source, target",
    [("public", "sport"), ("sport", "sport"), ("$user", "$user"), ("My Sport.v2", "Їхня"), ("sport", None)],
)
def test_a_backup_leaves_others_out_and_restores_into_any_schema(postgres, tmp_path, source, target):
    ann, messages = back_up_a_game(SharedDatabase(postgres, source).url, tmp_path / "backup")
    assert "Left out" in messages and "the schema shop" in messages
    assert b"orders" not in (tmp_path / "backup").read_bytes()
    if target:
        restore_and_play(ann, tmp_path / "backup", "--database-url", SharedDatabase(postgres, target).url)
    else:
        restore_and_play(ann, tmp_path / "backup", "--data-dir", tmp_path / "data")


def test_a_restore_creates_the_schema_that_the_url_names(postgres, database, tmp_path):
    ann, _ = back_up_a_game(database, tmp_path / "backup")
    url = f"{postgres.create_database(migrated=False)}?options={quote('-csearch_path=sport')}"
    restore_and_play(ann, tmp_path / "backup", "--database-url", url)
    assert sql(url, "SELECT count(*) FROM sport.users") == ["2"]


def test_a_table_of_its_own_that_it_cannot_read_fails_a_backup(postgres, tmp_path):
    shared = SharedDatabase(postgres, "sport")
    movejoin("migrate", "up", "--database-url", shared.url, check=True)
    sql(shared.admin, "ALTER TABLE sport.comments OWNER TO movejoin")
    run = movejoin("backup", tmp_path / "backup", "--database-url", shared.url)
    assert run.returncode == 1 and "comments" in run.stderr and list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "schema, preparation, cause",
    [
        ("public", "CREATE TABLE schema_migrations (version text)", "public.schema_migrations belongs to"),
        ("public", "CREATE TABLE comments ()", "public.comments belongs to another program"),
        (None, "", "may not create tables in the schema public"),
        (None, "REVOKE ALL ON SCHEMA public FROM public", "no schema on the search_path"),
    ],
)
def test_a_schema_that_cannot_be_used_is_refused_with_a_way_out_that_works(
    postgres, schema, preparation, cause
):
    shared = SharedDatabase(postgres, schema)
    sql(shared.admin, preparation)
    before = shared.tables()
    for command in ["migrate", "up"], ["serve", "--migrate", "--port", 0]:
        run = movejoin(*command, "--database-url", shared.url)
        assert run.returncode == 1 and cause in run.stderr and "CREATE SCHEMA AUTHORIZATION" in run.stderr
    assert shared.tables() == before

    sql(shared.admin, f"CREATE SCHEMA AUTHORIZATION {shared.role}")
    with Server("--database-url", shared.url, "--migrate") as server:
        Person(server).create()


def test_a_role_that_does_not_own_the_tables_is_told_so(postgres):
    shared = SharedDatabase(postgres, "public")
    movejoin("migrate", "up", "--to", 9, "--database-url", shared.admin, check=True)
    for grant in "", f"GRANT ALL ON ALL TABLES IN SCHEMA public TO {shared.role}":
        sql(shared.admin, grant)
        run = movejoin("migrate", "up", "--database-url", shared.url)
        assert run.returncode == 1 and "as the role that owns the tables" in run.stderr


def test_a_backup_keeps_what_an_operator_has_added_around_the_tables(postgres, database, tmp_path):
    sql(
        database,
        """CREATE SCHEMA audit; CREATE TABLE audit.log (entry text);
        CREATE FUNCTION audit.note() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
        CREATE TRIGGER noted AFTER INSERT ON users FOR EACH ROW EXECUTE FUNCTION audit.note();
        COMMENT ON TABLE users IS 'costs $$ a lot'""",
    )
    ann, messages = back_up_a_game(database, tmp_path / "backup")
    assert "Left out" not in messages
    url = f"{postgres.create_database(migrated=False)}?options={quote('-csearch_path=sport')}"
    restore_and_play(ann, tmp_path / "backup", "--database-url", url)
