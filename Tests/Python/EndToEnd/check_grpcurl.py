"""grpcurl comes from conda-forge, so .ci/run names this file and scripts/test does not."""

import json
import subprocess

from harness import PATIENCE
from plain import Person


def test_grpcurl_needs_only_reflection(server):
    def grpcurl(*words, flags=()):
        command = ["grpcurl", "-plaintext", *flags, f"127.0.0.1:{server.port}", *words]
        return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)

    assert "movejoin.v1.RosterService" in grpcurl("list").stdout.split()
    assert "stream .movejoin.v1.Activity" in grpcurl("describe", "movejoin.v1.ActivityService").stdout
    assert "optional int32 guests = 3;" in grpcurl("describe", "movejoin.v1.JoinActivityRequest").stdout

    request = json.dumps({"activity_id": Person(server).create(capacity=2).activity_id})

    def join():
        flags = ["-H", f"authorization: Bearer {Person(server).token}", "-d", request]
        return grpcurl("movejoin.v1.RosterService/JoinActivity", flags=flags)

    assert json.loads(join().stdout)["activity"]["participantsCount"] == 2
    assert '"reason": "ACTIVITY_FULL"' in join().stderr
