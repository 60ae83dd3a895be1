"""MoveJoin's messages in Google's Python library, and their sizes."""

import gzip
import json
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from google.protobuf import descriptor_pb2, json_format, message_factory
from google.protobuf.message import Message

ROOT = Path(__file__).resolve().parents[2]
SCHEMAS = sorted((ROOT / "proto").rglob("*.proto"))


def load_types() -> dict[str, type[Message]]:
    """By their names without the package."""
    with tempfile.NamedTemporaryFile() as file:
        subprocess.run(
            ["protoc", f"-I{ROOT}/proto", "--include_imports", "-o", file.name, *SCHEMAS], check=True
        )
        files = descriptor_pb2.FileDescriptorSet.FromString(file.read()).file
    types = message_factory.GetMessages(files)
    return {
        name.removeprefix("movejoin.v1."): kind
        for name, kind in types.items()
        if name.startswith("movejoin.")
    }


def as_json(message: Message) -> bytes:
    """The bytes that WireFormat writes: no spaces, no escapes for letters, and 50 for 50.0."""
    value = json.loads(
        json_format.MessageToJson(message),
        parse_float=lambda text: int(text[:-2]) if text.endswith(".0") and text != "-0.0" else float(text),
    )
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def sizes(messages: Sequence[Message]) -> dict[str, int]:
    """The mean bytes of one message. gzip is at zlib's default level, 6."""
    result = {}
    for name, payloads in [
        ("protobuf", [message.SerializeToString() for message in messages]),
        ("JSON", [as_json(message) for message in messages]),
    ]:
        result[name] = round(sum(map(len, payloads)) / len(payloads))
        result[f"{name}, gzipped"] = round(
            sum(len(gzip.compress(each, 6)) for each in payloads) / len(payloads)
        )
    return result
