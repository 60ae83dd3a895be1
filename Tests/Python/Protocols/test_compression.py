"""Which frames are compressed."""

import gzip

import pytest
from echo_support import HTTP2, SERVICE, Note, frame, frames

GRPC = [("content-type", "application/grpc")]


@pytest.mark.parametrize(
    ("accepted", "flags"), [(None, 1), ("identity, gzip", 1), ("identity", 0), ("identity,deflate", 0)]
)
@pytest.mark.parametrize(
    ("content_type", "encoding_header", "accept_header"),
    [
        ("application/grpc", "grpc-encoding", "grpc-accept-encoding"),
        ("application/connect+proto", "connect-content-encoding", "connect-accept-encoding"),
    ],
)
def test_frames_are_compressed_only_for_a_client_that_can_read_them(
    server, content_type, encoding_header, accept_header, accepted, flags
):
    headers = [("content-type", content_type), (encoding_header, "gzip")]
    headers += [(accept_header, accepted)] if accepted else []
    request = frame(gzip.compress(Note(text="a" * 5000, copies=1).SerializeToString()), 1)
    with HTTP2(server) as client:
        headers, body = client.finish(client.start(f"{SERVICE}/Repeat", headers, request))
    assert next(frames(body))[0] == flags
    assert headers.get(encoding_header) == ("gzip" if flags else None)


@pytest.mark.parametrize("encoding", [[], [("grpc-encoding", "identity")]])
def test_a_compressed_frame_without_an_encoding_is_internal(server, encoding):
    with HTTP2(server) as client:
        stream = client.start(f"{SERVICE}/Say", GRPC + encoding, frame(gzip.compress(b""), 1))
        assert client.finish(stream)[0]["grpc-status"] == "13"
