import pytest
from harness import Postgres, Server


@pytest.fixture(scope="session")
def postgres():
    server = Postgres()
    yield server
    server.remove()


@pytest.fixture
def database(postgres):
    """The URL of a new, migrated database."""
    return postgres.create_database()


@pytest.fixture
def server(database):
    with Server("--database-url", database) as server:
        yield server
    assert '"level":"error"' not in server.output
