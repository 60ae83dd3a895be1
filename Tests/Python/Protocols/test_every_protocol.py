"""The same calls through the official Connect client, in each protocol, format and version of HTTP."""

import pyqwest
import pytest
from connectrpc.client import ConnectClientSync
from connectrpc.code import Code
from connectrpc.compat import google_protobuf_binary_codec, google_protobuf_json_codec
from connectrpc.errors import ConnectError
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.protocol import ProtocolType
from echo_support import FOREVER_MS, Note, Server, eventually

WAYS = [
    pytest.param((protocol, version, codec), id=f"{protocol.name}-{name}-{codec.name()}")
    for protocol in ProtocolType
    for name, version in [("h1", pyqwest.HTTPVersion.HTTP1), ("h2", pyqwest.HTTPVersion.HTTP2)]
    for codec in [google_protobuf_binary_codec(), google_protobuf_json_codec()]
    if (protocol, name) != (ProtocolType.GRPC, "h1")
]
AWKWARD = ' Львів "100%"\\\r\n\t🏐 '


class Client:
    def __init__(self, url, way):
        protocol, version, codec = way
        http = pyqwest.SyncClient(pyqwest.SyncHTTPTransport(http_version=version))
        self.client = ConnectClientSync(url, protocol=protocol, codec=codec, http_client=http)

    @staticmethod
    def method(name, stream_type):
        return MethodInfo(
            name=name,
            service_name="echo.v1.EchoService",
            input=Note,
            output=Note,
            idempotency_level=IdempotencyLevel.NO_SIDE_EFFECTS,
            stream_type=stream_type,
        )

    def say(self, note, name="Say", **options):
        return self.client.execute_unary(request=note, method=self.method(name, StreamType.UNARY), **options)

    def repeat(self, note, **options):
        method = self.method("Repeat", StreamType.SERVER_STREAM)
        return self.client.execute_server_stream(request=note, method=method, **options)


@pytest.fixture(params=WAYS)
def way(request):
    return request.param


@pytest.fixture
def client(server, way):
    return Client(server.url, way)


def failure(call, *arguments, **options):
    with pytest.raises(ConnectError) as caught:
        call(*arguments, **options)
    return caught.value


def test_unary(server, client, way):
    for text in ["", AWKWARD, "long " * 100_000]:
        assert client.say(Note(text=text)).text == text
    assert Client(server.url + "/api", way).say(Note(text="prefixed")).text == "prefixed"
    if way[0] == ProtocolType.CONNECT:
        assert client.say(Note(text=AWKWARD), use_get=True).text == AWKWARD


def test_every_code_arrives_with_its_message_and_detail(client):
    for number, code in enumerate(Code, start=1):
        note = Note(text=AWKWARD, fail_with=number)
        error = failure(client.say, note)
        assert (error.code, error.message) == (code, AWKWARD)
        assert [(d.type_name, Note.FromString(d.message_bytes)) for d in error.details] == [
            ("echo.v1.Note", note)
        ]


def test_failures_outside_the_handler(client):
    assert failure(client.say, Note(), name="Missing").code == Code.UNIMPLEMENTED
    assert failure(client.say, Note(), headers={"x-caller": "banned"}).code == Code.PERMISSION_DENIED
    assert failure(list, client.repeat(Note(), headers={"x-caller": "banned"})).code == Code.PERMISSION_DENIED
    too_large = Note(text="a" * (1 << 20))
    assert failure(client.say, too_large).code == Code.RESOURCE_EXHAUSTED
    assert failure(list, client.repeat(too_large)).code == Code.RESOURCE_EXHAUSTED


def test_stream(client):
    assert list(client.repeat(Note())) == []
    assert [note.copies for note in client.repeat(Note(text="long " * 1000, copies=50))] == list(range(1, 51))


def test_a_stream_can_fail_after_its_messages(client):
    stream = client.repeat(Note(text=AWKWARD, copies=1, fail_with=5))
    assert next(stream).copies == 1
    error = failure(next, stream)
    assert (error.code, error.message, len(error.details)) == (Code.NOT_FOUND, AWKWARD, 1)


def test_hanging_up_cancels_the_handler(server, client, tag):
    stream = client.repeat(Note(text=tag, copies=1, wait_ms=FOREVER_MS))
    next(stream)
    stream.close()
    eventually(lambda: server.events(tag)["cancelled"] == 1)


def test_shutdown_ends_a_stream_as_unavailable(way):
    with Server() as server:
        stream = Client(server.url, way).repeat(Note(copies=1, wait_ms=FOREVER_MS))
        next(stream)
        server.begin_shutdown()
        error = failure(next, stream)
        assert (error.code, error.message) == (Code.UNAVAILABLE, "the server is shutting down; call again")
