"""What Connect and gRPC-Web put on the wire, and what they say to bad requests."""

import base64
import gzip
import json

import pytest
from echo_support import FOREVER_MS, SERVICE, Note, Server, eventually, frame, frames

JSON = {"content-type": "application/json"}
STREAM = {"content-type": "application/connect+json"}


def test_json_is_read_leniently(server):
    headers = {"content-type": "Application/JSON; charset=utf-8", "x-caller": "ana"}
    status, headers, body = server.fetch(f"{SERVICE}/Say", b'{"text":"hi","newer":1}', headers)
    assert (status, body) == (200, b'{"text":"hi"}')
    assert (headers["content-type"], headers["x-caller"]) == ("application/json", "ana")


def test_the_get_form(server):
    assert (
        server.fetch(f"{SERVICE}/Say?encoding=json&message=%7B%22text%22:%22a+b%22%7D")[2]
        == b'{"text":"a b"}'
    )
    assert server.fetch(f"{SERVICE}/Say?encoding=proto&message=&compression=gzip")[::2] == (200, b"")


def test_a_long_reply_is_gzipped(server):
    message = json.dumps({"text": "a" * 5000}).encode()
    _, headers, body = server.fetch(f"{SERVICE}/Say", message, JSON | {"accept-encoding": "gzip"})
    assert headers["content-encoding"] == "gzip"
    assert json.loads(gzip.decompress(body)) == json.loads(message)


def test_an_error_is_json_with_a_readable_detail(server):
    note = Note(text="full", fail_with=9)
    status, headers, body = server.fetch(
        f"{SERVICE}/Say", note.SerializeToString(), {"content-type": "application/proto"}
    )
    assert (status, headers["content-type"], headers["x-caller"]) == (400, "application/json", "guest")
    detail = {"type": "echo.v1.Note", "value": "CgRmdWxsKAk", "debug": {"text": "full", "failWith": 9}}
    assert json.loads(body) == {"code": "failed_precondition", "message": "full", "details": [detail]}
    assert server.fetch(f"{SERVICE}/Say", b"{}", JSON | {"x-caller": "banned"})[1]["retry-after"] == "7"


@pytest.mark.parametrize(
    ("target", "body", "headers", "status", "cause"),
    [
        ("Missing", b"{}", JSON, 404, "no such method"),
        ("Write?encoding=json&message={}", None, {}, 405, "only POST"),
        ("Repeat?encoding=json&message={}", None, {}, 405, "only POST"),
        ("Say", b"{}", {"content-type": "text/plain"}, 415, "application/proto"),
        ("Say", frame(b"{}"), STREAM, 415, "application/json"),
        ("Repeat", b"{}", JSON, 415, "application/connect+json"),
        ("Say", frame(b""), {"content-type": "application/grpc"}, 505, "needs HTTP/2"),
        ("Say?message={}", None, {}, 415, "proto or json"),
        ("Say?encoding=grpc&message=", None, {}, 415, "proto or json"),
        ("Say?encoding=json", None, {}, 400, "message parameter"),
        ("Say?encoding=proto&base64=1&message=*", None, {}, 400, "not base64"),
        ("Say?encoding=json&compression=br&message={}", None, {}, 501, "gzip or identity"),
        ("Say", b'{"copies":"x"}', JSON, 400, "in copies at byte"),
        ("Say", b"{}", JSON | {"connect-protocol-version": "2"}, 400, "version 1"),
        ("Say", b"{}", JSON | {"connect-timeout-ms": "soon"}, 400, "10 digits"),
        ("Say", b"{}", JSON | {"connect-timeout-ms": "0"}, 504, "deadline"),
        ("Say", b"{}", JSON | {"content-encoding": "br"}, 501, "gzip or identity"),
        ("Say", b'{"seconds":999999999999}', JSON, 500, f"unexpected in {SERVICE}/Say"),
    ],
)
def test_a_bad_call_is_explained(server, target, body, headers, status, cause):
    reply = server.fetch(f"{SERVICE}/{target}", body, headers)
    assert reply[0] == status
    assert cause in json.loads(reply[2])["message"]


@pytest.mark.parametrize(
    ("body", "headers", "code"),
    [
        (b"", {}, "unimplemented"),
        (frame(b"{}") * 2, {}, "unimplemented"),
        (frame(b"{}")[:-1], {}, "invalid_argument"),
        (b"\0\xff\xff\xff\xff", {}, "invalid_argument"),
        (frame(b"{}", 2), {}, "invalid_argument"),
        (frame(gzip.compress(b"{}", mtime=0), 1), {}, "internal"),
        (frame(b"{}", 1), {"connect-content-encoding": "gzip"}, "invalid_argument"),
        (frame(b"{}"), {"connect-content-encoding": "br"}, "unimplemented"),
        (frame(b'{"waitMs":600000}'), {"connect-timeout-ms": "50"}, "deadline_exceeded"),
    ],
)
def test_a_bad_stream_ends_with_its_error(server, body, headers, code):
    status, _, reply = server.fetch(f"{SERVICE}/Repeat", body, STREAM | headers)
    [(flags, end)] = frames(reply)
    assert (status, flags, json.loads(end)["error"]["code"]) == (200, 2, code)


def test_a_deadline_cancels_the_handler(server, tag):
    note = json.dumps({"text": tag, "waitMs": FOREVER_MS}).encode()
    assert server.fetch(f"{SERVICE}/Say", note, JSON | {"connect-timeout-ms": "300"})[0] == 504
    eventually(lambda: (events := server.events(tag))["cancelled"] == events["started"])


def test_a_deadline_does_not_wait_for_a_stubborn_handler(server):
    note = json.dumps({"stubborn": True, "waitMs": FOREVER_MS}).encode()
    assert server.fetch(f"{SERVICE}/Say", note, JSON | {"connect-timeout-ms": "100"})[0] == 504


def test_grpc_web_text_is_base64_frame_by_frame(server):
    request = base64.b64encode(frame(Note(text="a", copies=2).SerializeToString()))
    _, headers, body = server.fetch(
        f"{SERVICE}/Repeat", request, {"content-type": "application/grpc-web-text"}
    )
    expected = [frame(Note(text="a", copies=n).SerializeToString()) for n in (1, 2)]
    assert body == b"".join(map(base64.b64encode, [*expected, frame(b"grpc-status: 0\r\n", 0x80)]))
    assert headers["content-type"] == "application/grpc-web-text"


def preflight(server, origin):
    asked = {"access-control-request-method": "POST", "access-control-request-headers": "authorization"}
    return server.fetch(f"{SERVICE}/Say", None, asked | {"origin": origin}, "OPTIONS")


def test_cors_is_off_until_origins_are_listed(server):
    assert "access-control-allow-origin" not in preflight(server, "https://app.example")[1]


def test_cors_admits_only_the_listed_origins():
    with Server("HTTPS://App.Example:443/") as server:
        status, headers, _ = preflight(server, "https://app.example")
        assert (status, headers["access-control-allow-headers"]) == (204, "authorization")
        assert "access-control-allow-credentials" not in headers
        for refused in [{}, {"content-encoding": "br"}]:
            headers = server.fetch(
                f"{SERVICE}/Say", b"{}", JSON | refused | {"origin": "https://app.example"}
            )[1]
            assert headers["access-control-allow-origin"] == "https://app.example"
            assert (headers["access-control-expose-headers"], headers["vary"]) == ("*", "origin")
        for stranger in ["https://app.example.org", "http://app.example", "null"]:
            assert "access-control-allow-origin" not in preflight(server, stranger)[1]
