"""Payload sizes in protobuf and JSON, raw and gzipped: of the benchmark's samples, or of your own file."""

import argparse
import json
import re
import sys
from pathlib import Path

import report
import samples
from google.protobuf import json_format
from google.protobuf.message import DecodeError, Message
from google.protobuf.unknown_fields import UnknownFieldSet
from messages import load_types, sizes

SPACE = re.compile(r"\s*")


def json_records(data: bytes) -> list[object]:
    """The messages in one JSON object, an array of them, or one after another as in JSON Lines."""
    text = data.decode(json.detect_encoding(data)).rstrip()
    records: list[object] = []
    end = 0
    while end < len(text):
        space = SPACE.match(text, end)
        value, end = json.JSONDecoder().raw_decode(text, space.end() if space else end)
        records += value if isinstance(value, list) else [value]
    return records


def parse(records: list[object], kind: type[Message]) -> list[Message]:
    messages = []
    for number, record in enumerate(records, 1):
        if not isinstance(record, dict):
            raise ValueError(f"message {number} is not a JSON object")
        try:
            messages.append(json_format.ParseDict(record, kind()))
        except json_format.ParseError as error:
            raise ValueError(f"message {number}: {error}") from error
    return messages


def read(path: Path, name: str | None, types: dict[str, type[Message]]) -> tuple[str, list[Message]]:
    data = path.read_bytes()
    if path.suffix.lower() in (".pb", ".bin", ".binpb"):
        if name is None:
            raise ValueError("binary protobuf does not name its type: give --type")
        message = types[name].FromString(data)
        if len(UnknownFieldSet(message)):
            raise ValueError(f"it has fields that {name} lacks: is --type right?")
        return name, [message]
    records = json_records(data)
    if not records:
        raise ValueError("it holds no message")
    if name is not None:
        return name, parse(records, types[name])
    keys = {key for record in records if isinstance(record, dict) for key in record}
    fitting = [
        name
        for name, kind in sorted(types.items())
        if keys <= {key for field in kind.DESCRIPTOR.fields for key in (field.name, field.json_name)}
    ]
    if len(fitting) != 1:
        raise ValueError(f"its keys fit {', '.join(fitting) or 'no message in proto/'}: give --type")
    return fitting[0], parse(records, types[fitting[0]])


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench sizes", description=__doc__)
    parser.add_argument(
        "file",
        nargs="?",
        type=Path,
        help="JSON (an object, an array or JSON Lines), or binary: .pb, .bin, .binpb",
    )
    parser.add_argument(
        "--type", help="the file's message, such as Activity; found from JSON's keys if left out"
    )
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")
    options = parser.parse_args()
    types = load_types()
    name = options.type and options.type.removeprefix("movejoin.v1.")
    if name is not None and name not in types:
        parser.error(f"--type takes one of: {', '.join(sorted(types))}")
    if name is not None and options.file is None:
        parser.error("--type needs a file")

    if options.file is None:
        rows = {case.label: sizes(parse(list(case.samples), types[case.message])) for case in samples.cases()}
    else:
        try:
            name, messages = read(options.file, name, types)
        except (OSError, ValueError, DecodeError, RecursionError) as error:
            sys.exit(f"{options.file}: {error}")
        rows = {name if len(messages) == 1 else f"{name}, mean of {len(messages):,}": sizes(messages)}
    print(json.dumps(rows, indent=2) if options.json else report.table("Bytes", rows))


if __name__ == "__main__":
    main()
