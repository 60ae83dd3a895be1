"""A migration that finds its tables in use waits without stopping the site."""

import subprocess
from contextlib import ExitStack

import pytest
from harness import BINARY, ENVIRONMENT, Server, eventually, movejoin, open_transaction, scratch_folder, sql


class Command:
    """It runs in the background, until the block ends."""

    def __init__(self, folder, *words):
        self.log = folder / "log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [BINARY, *words], cwd=folder, env=ENVIRONMENT, stdout=log, stderr=log
            )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait()

    def wait_for(self, text):
        eventually(lambda: text in self.log.read_text() or self.process.poll() is not None)
        assert text in self.log.read_text()


@pytest.mark.parametrize(
    "words, success",
    [("migrate up", "Applied 0010"), ("serve --migrate --port 0", "is serving")],
)
def test_going_up_names_what_it_waits_for_and_lets_others_pass(postgres, tmp_path, words, success):
    url = postgres.create_database(migrated=False)
    movejoin("migrate", "up", "--to", 9, "--database-url", url, check=True)
    backup = ExitStack()
    lock = "LOCK users IN ACCESS SHARE MODE"
    holder = backup.enter_context(open_transaction(f"{url}?application_name=pg_dump", lock))
    with backup, Command(tmp_path, *words.split(), "--database-url", url) as command:
        command.wait_for(f"Waiting for the table users, held by process {holder} (pg_dump, role movejoin")
        assert sql(url, "SET lock_timeout = '30s'; SELECT count(*) FROM users") == ["0"]
        backup.close()
        command.wait_for(success)


def test_a_private_database_is_migrated_the_same_way(tmp_path):
    # A socket's path must be short.
    folder = scratch_folder()
    with Server("--data-dir", folder):
        url = f"postgresql:///postgres?user=movejoin&host={folder}/postgres"
        movejoin("migrate", "down", "--to", 9, "--yes", "--data-dir", folder, check=True)
        with (
            open_transaction(url, "LOCK users IN ACCESS SHARE MODE"),
            Command(tmp_path, "admin", "reports", "--data-dir", folder) as command,
        ):
            command.wait_for("Waiting for the table users")


def test_a_second_migration_names_the_first(database, tmp_path):
    turn = "DO 'BEGIN PERFORM pg_advisory_xact_lock(hashtext(''schema_migrations'')); END'"
    with (
        open_transaction(database, turn) as holder,
        Command(tmp_path, "migrate", "down", "--yes", "--database-url", database) as command,
    ):
        command.wait_for(f"Waiting for another migration, held by process {holder}")
