"""Backups of a PostgreSQL that is newer than the system's. scripts/test-newer puts one on PATH for these."""

import os
from pathlib import Path

import pytest
from harness import POSTGRES_PROGRAMS, POSTGRES_VERSION, movejoin

SYSTEM_PATH = "/usr/bin:/bin"
EITHER_PATH = {"PATH": os.pathsep.join([SYSTEM_PATH, str(POSTGRES_PROGRAMS)])}


@pytest.fixture(autouse=True)
def the_system_is_older():
    assert not Path(f"/usr/lib/postgresql/{POSTGRES_VERSION}").exists()


def test_the_package_is_named_where_pg_dump_is_too_old(database, tmp_path):
    run = movejoin("backup", tmp_path / "a", "--database-url", database, env={"PATH": SYSTEM_PATH})
    assert run.returncode == 1 and f"Install postgresql-client-{POSTGRES_VERSION}" in run.stderr


def test_programs_of_the_right_version_are_found_behind_older_ones(postgres, database, tmp_path):
    movejoin("backup", tmp_path / "a", "--database-url", database, env=EITHER_PATH, check=True)
    restore = ["restore", tmp_path / "a", "--database-url", postgres.create_database(migrated=False)]
    assert "a later PostgreSQL" in movejoin(*restore, env={"PATH": SYSTEM_PATH}).stderr
    movejoin(*restore, env=EITHER_PATH, check=True)


def test_data_moves_to_the_newer_version_and_back(tmp_path):
    def run(*words, folder, env=EITHER_PATH):
        return movejoin(*words, "--data-dir", tmp_path / folder, env=env, check=True).stdout

    run("demo", "--activities", 30, folder="old", env={"PATH": SYSTEM_PATH})
    run("migrate", "up", "--to", 0, folder="old again", env={"PATH": SYSTEM_PATH})
    for source, target in ("old", "new"), ("new", "old again"):
        run("backup", tmp_path / f"{source}.dump", folder=source)
        assert "30 activities" in run("restore", tmp_path / f"{source}.dump", folder=target)
    versions = [int((tmp_path / name / "postgres/PG_VERSION").read_text()) for name in ("old again", "new")]
    assert versions[0] < versions[1] == POSTGRES_VERSION
