"""Messages that are small on the wire and huge in memory."""

import gzip

import pytest

EMPTY_USERS = {
    "application/x-protobuf": b"\x0a\x00" * 524_288,
    "application/json": b'{"users":[' + b",".join([b"{}"] * 340_000) + b"]}",
}


@pytest.mark.parametrize("media_type", EMPTY_USERS)
def test_a_list_of_empty_messages_is_too_large(server, media_type):
    headers = {"Content-Type": media_type, "Content-Encoding": "gzip", "Accept": "application/json"}
    reply = server.request("POST", "/api/users", gzip.compress(EMPTY_USERS[media_type]), headers=headers)
    assert reply.status == 413
    assert b'"TOO_LARGE"' in reply.body


def test_an_rpc_is_held_to_the_same_budget(server):
    message = b'{"updateMask":"' + b"a," * 400_000 + b'a"}'
    path = "/movejoin.v1.AccountService/UpdateProfile"
    reply = server.request("POST", path, message, headers={"Content-Type": "application/json"})
    assert b'"resource_exhausted"' in reply.body
    assert b'"TOO_LARGE"' in reply.body
