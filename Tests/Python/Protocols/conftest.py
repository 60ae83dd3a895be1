import uuid

import grpc
import pytest
from echo_support import Server


@pytest.fixture(scope="package")
def server():
    with Server() as server:
        yield server


@pytest.fixture
def channel(server):
    with grpc.insecure_channel(server.address, [("grpc.enable_http_proxy", 0)]) as channel:
        yield channel


@pytest.fixture
def tag():
    """A note's text, under which the server counts what happens to it."""
    return uuid.uuid4().hex
