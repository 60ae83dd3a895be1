"""WireFormat beside Google's Python protobuf and protoc, on every message in proto/ and the test schemas."""

import base64
import json
import re
import subprocess
import tempfile
from pathlib import Path
from random import Random

import pytest
from google.protobuf import descriptor_pb2, json_format, message_factory
from google.protobuf.message import DecodeError
from random_messages import damage, fill

ROOT = Path(__file__).resolve().parents[3]
FOLDERS = [ROOT / "proto", ROOT / "Tests/Helpers/TestSchemas/proto"]


def compile_schemas():
    with tempfile.NamedTemporaryFile() as output:
        files = [path for folder in FOLDERS for path in folder.rglob("*.proto")]
        includes = [f"-I{folder}" for folder in FOLDERS]
        subprocess.run(["protoc", *includes, "--include_imports", "-o", output.name, *files], check=True)
        return descriptor_pb2.FileDescriptorSet.FromString(output.read()).file


FILES = compile_schemas()
TYPES = {
    name: kind for name, kind in message_factory.GetMessages(FILES).items() if not name.startswith("google.")
}
every_type = pytest.mark.parametrize("name", sorted(TYPES))


@pytest.fixture(scope="module")
def ask():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([ROOT / ".build/debug/transcoder"], **pipes) as process:

        def ask(line):
            print(line, file=process.stdin, flush=True)
            verdict, _, rest = process.stdout.readline().rstrip("\n").partition(" ")
            assert verdict in ("ok", "error"), f"no answer to: {line}"
            return [base64.b64decode(word) for word in rest.split(" ")] if verdict == "ok" else [rest]

        yield ask


@pytest.fixture
def convert(ask, name):
    """WireFormat's output as bytes, or its error as a string."""
    return lambda data, source, target: ask(f"{name} {source} {target} {base64.b64encode(data).decode()}")[0]


def messages(name):
    random = Random(name)
    for _ in range(20 + 10 * len(TYPES[name].DESCRIPTOR.fields)):
        yield random, fill(random, TYPES[name]())


def to_json(message, **options):
    return json_format.MessageToJson(
        message, descriptor_pool=message.DESCRIPTOR.file.pool, **options
    ).encode()


def from_json(name, text):
    return json_format.Parse(text, TYPES[name](), descriptor_pool=TYPES[name].DESCRIPTOR.file.pool)


def encoded(message):
    return message.SerializeToString(deterministic=True)


@every_type
def test_the_same_bytes(name, convert):
    for _, message in messages(name):
        assert convert(encoded(message), "binary", "binary") == encoded(message)


@every_type
def test_the_same_json(name, convert):
    for random, message in messages(name):
        ours = convert(encoded(message), "binary", "json")
        assert encoded(from_json(name, ours)) == encoded(message)
        # Python does not always print the shortest digits of a 32-bit float; the line above covers those.
        if b'"float"' not in ours:
            assert json.loads(ours, parse_int=float) == json.loads(to_json(message), parse_int=float)
        styles = ["preserving_proto_field_name", "use_integers_for_enums", "ensure_ascii", "sort_keys"]
        theirs = to_json(message, **{style: random.random() < 0.5 for style in styles})
        assert convert(theirs, "json", "binary") == encoded(message)


@every_type
def test_the_same_verdict_on_damaged_bytes(name, convert):
    for random, message in messages(name):
        for _ in range(3):
            data = damage(random, encoded(message))
            ours = convert(data, "binary", "binary")
            try:
                theirs = TYPES[name].FromString(data)
            except DecodeError:
                assert isinstance(ours, str), data.hex()
                continue
            assert isinstance(ours, bytes), data.hex()
            assert encoded(TYPES[name].FromString(ours)) == encoded(theirs), data.hex()


# Python hands these values to int(), float(), strptime() and b64decode(), which take more than
# protobuf's JSON allows: "-08", 1.5 for an enum, 1e999, "2027-1-1T1:1:1Z", or base64 with stray characters.
GRAMMARS = {
    "expected an integer": r"-?(0|[1-9]\d*)(\.0+)?([eE]\+?\d+)?",
    "expected a number": r"-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?",
    "expected an RFC 3339": r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{1,9})?(Z|[-+]\d\d:\d\d)",
    "expected a duration": r"-?\d+(\.\d{1,9})?s",
    "invalid base64": r"([\w+/-]{4})*([\w+/-]{2}={0,2}|[\w+/-]{3}=?)?",
}


def breaks_the_grammar(text, error):
    value, _ = json.JSONDecoder().raw_decode(text[int(error.split()[-1]) :].decode())
    return any(
        error.startswith(cause) and not re.fullmatch(rule, str(value)) for cause, rule in GRAMMARS.items()
    )


def drop_empty_paths(message):
    """In a field mask such as "a,,b", only Python sees three paths."""
    for _, value in message.ListFields():
        if type(value).__name__ == "FieldMask":
            value.paths[:] = filter(None, list(value.paths))


@every_type
def test_the_same_verdict_on_damaged_json(name, convert):
    for random, message in messages(name):
        for _ in range(3):
            text = damage(random, to_json(message, indent=None), b'{}[]",:\\ -.019eEnuZ\x00\xff')
            # Python reads such an integer through a double, and so rounds it.
            if re.search(rb'"-?(?=[\d.eE]{16})\d+[.eE]\d+"', text):
                continue
            ours = convert(text, "json", "binary")
            try:
                theirs = from_json(name, text)
            except (json_format.ParseError, UnicodeDecodeError):
                assert isinstance(ours, str), text
                continue
            if isinstance(ours, str):
                assert breaks_the_grammar(text, ours), (ours, text[int(ours.split()[-1]) :])
            else:
                drop_empty_paths(theirs)
                assert encoded(TYPES[name].FromString(ours)) == encoded(theirs), text


def test_descriptors_are_protocs(ask):
    ours = {descriptor_pb2.FileDescriptorProto.FromString(data).name: data for data in ask("files")}
    assert ours.keys() == {file.name for file in FILES}
    for file in FILES:
        expected = descriptor_pb2.FileDescriptorProto.FromString(encoded(file))
        if file.package == "google.protobuf":
            # The built-in schemas have no options for other languages' generators.
            expected.ClearField("options")
        assert descriptor_pb2.FileDescriptorProto.FromString(ours[file.name]) == expected
        assert ours[file.name] == encoded(expected)
