"""Google's gRPC client, with the standard services."""

import queue

import grpc
import pytest
from echo_support import FOREVER_MS, SERVICE, Note, eventually
from google.protobuf.descriptor_pb2 import FileDescriptorProto
from google.protobuf.descriptor_pool import DescriptorPool
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import ProtoReflectionDescriptorDatabase
from grpc_reflection.v1alpha.reflection_pb2 import ServerReflectionRequest, ServerReflectionResponse
from grpc_status import rpc_status


def say(channel, path=f"{SERVICE}/Say"):
    return channel.unary_unary(path, Note.SerializeToString, Note.FromString)


def failure(call, *arguments, **options):
    with pytest.raises(grpc.RpcError) as caught:
        call(*arguments, **options)
    return caught.value


@pytest.mark.parametrize("compression", [grpc.Compression.NoCompression, grpc.Compression.Gzip])
def test_unary_with_metadata(channel, compression):
    note = Note(text="long " * 200_000)
    reply, call = say(channel).with_call(
        note, metadata=[("x-caller", "ana")], compression=compression, timeout=60
    )
    assert reply == note
    assert dict(call.initial_metadata())["x-caller"] == "ana"


def test_many_calls_share_a_connection(channel):
    calls = [say(channel).future(Note(copies=n, wait_ms=n % 20)) for n in range(1000)]
    assert [call.result().copies for call in calls] == list(range(1000))


def test_an_error_carries_its_details(channel):
    note = Note(text=" повна 100% ", fail_with=9)
    status = rpc_status.from_call(failure(say(channel), note))
    detail = Note()
    assert status.details[0].Unpack(detail)
    assert (status.code, status.message, detail) == (9, note.text, note)


def test_what_is_not_served_says_so(channel):
    assert failure(say(channel, "/no.Such/Service"), Note()).details() == "there is no such method"
    assert failure(say(channel), Note(text="a" * 2_000_000)).code() == grpc.StatusCode.RESOURCE_EXHAUSTED
    deflated = failure(say(channel), Note(text="a" * 2000), compression=grpc.Compression.Deflate)
    assert deflated.code() == grpc.StatusCode.UNIMPLEMENTED


def test_cancelling_reaches_the_handler(server, channel, tag):
    call = say(channel).future(Note(text=tag, wait_ms=FOREVER_MS), timeout=600)
    eventually(lambda: server.events(tag)["started"] == 1)
    call.cancel()
    eventually(lambda: server.events(tag)["cancelled"] == 1)


def test_health(server, channel):
    health, banned = HealthStub(channel), [("x-caller", "banned")]
    for service in ["", "echo.v1.EchoService"]:
        assert (
            health.Check(HealthCheckRequest(service=service), metadata=banned).status
            == HealthCheckResponse.SERVING
        )
    assert failure(health.Check, HealthCheckRequest(service="x")).code() == grpc.StatusCode.NOT_FOUND
    assert next(health.Watch(HealthCheckRequest(service="x"))).status == HealthCheckResponse.SERVICE_UNKNOWN

    watch = health.Watch(HealthCheckRequest())
    for status in [HealthCheckResponse.SERVING, HealthCheckResponse.NOT_SERVING]:
        assert next(watch).status == status
        server.fetch("/toggle-health")


def test_reflection_describes_every_service_that_it_lists(channel):
    database = ProtoReflectionDescriptorDatabase(channel)
    pool = DescriptorPool(database)
    methods = {
        name: [m.name for m in pool.FindServiceByName(name).methods] for name in database.get_services()
    }
    assert methods == {
        "echo.v1.EchoService": ["Say", "Write", "Repeat"],
        "grpc.health.v1.Health": ["Check", "Watch"],
        "grpc.reflection.v1.ServerReflection": ["ServerReflectionInfo"],
    }


def test_reflection_v1_answers_each_question_as_it_comes(channel):
    questions = queue.Queue()
    answers = channel.stream_stream(
        "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo",
        ServerReflectionRequest.SerializeToString,
        ServerReflectionResponse.FromString,
    )(iter(questions.get, None), timeout=60)

    def ask(**question):
        questions.put(ServerReflectionRequest(**question))
        return next(answers)

    files = ask(
        file_containing_symbol="echo.v1.EchoService.Say"
    ).file_descriptor_response.file_descriptor_proto
    names = [FileDescriptorProto.FromString(file).name for file in files]
    assert names == ["echo/v1/echo.proto", "echo/v1/note.proto", "google/protobuf/timestamp.proto"]
    assert ask(file_containing_symbol="echo.v1.Note.text").HasField("file_descriptor_response")
    assert ask(file_by_filename="x" * 100_000).error_response.error_code == 5
    assert ask(all_extension_numbers_of_type="echo.v1.Note").HasField("all_extension_numbers_response")
    questions.put(None)
    assert list(answers) == []
