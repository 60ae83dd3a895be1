"""deploy/Caddyfile as it ships, with TLS, in front of two instances."""

import http.client
import json
import signal
import ssl
import subprocess
from contextlib import closing, suppress
from types import SimpleNamespace

import grpc
import pytest
from harness import ENVIRONMENT, PASSWORD, ROOT, Postgres, Reply, Server, eventually, free_port
from plain import Person, ok

# isort: split
from movejoin.v1.account_service_pb2 import SignInRequest
from movejoin.v1.activity_pb2 import Activities, Activity
from movejoin.v1.activity_service_pb2 import GetActivityRequest, WatchActivityRequest

ACTIVITIES = "/movejoin.v1.ActivityService"
# Keeps Caddy to loopback, and away from certificate authorities and the machine's trust store.
OFFLINE = """
{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    ocsp_stapling off
    default_bind 127.0.0.1
"""


class Site(SimpleNamespace):
    def connect(self, source="127.0.0.1"):
        context = ssl.create_default_context(cafile=self.authority)
        return closing(
            http.client.HTTPSConnection(
                "localhost", self.port, context=context, source_address=(source, 0), timeout=120
            )
        )

    def request(self, method, path, body=None, token=None, headers=None, source="127.0.0.1"):
        headers = ({"Authorization": f"Bearer {token}"} if token else {}) | (headers or {})
        with self.connect(source) as connection:
            connection.request(method, path, body and body.SerializeToString(), headers)
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())

    def is_ready(self):
        with suppress(OSError):
            return self.request("GET", "/readyz").status == 200


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder, postgres = tmp_path_factory.mktemp("caddy"), Postgres()
    assert "\n{\n" in (shipped := (ROOT / "deploy/Caddyfile").read_text())
    (folder / "Caddyfile").write_text(shipped.replace("\n{\n", OFFLINE, 1))
    flags = ["--database-url", postgres.create_database(), "--rate-limits=on", "--trusted-proxy=127.0.0.1"]
    try:
        with Server(*flags) as one, Server(*flags) as two:
            site = Site(
                port=free_port(),
                instances=[one, two],
                log=folder / "log",
                authority=folder / "caddy/pki/authorities/local/root.crt",
            )
            environment = {"PATH": ENVIRONMENT["PATH"], "XDG_DATA_HOME": folder, "XDG_CONFIG_HOME": folder}
            environment["SITE"] = f"localhost:{site.port}"
            environment["INSTANCES"] = f"127.0.0.1:{one.port} 127.0.0.1:{two.port}"
            with (
                site.log.open("w") as log,
                subprocess.Popen(["caddy", "run"], cwd=folder, env=environment, stderr=log) as caddy,
            ):
                try:
                    eventually(site.is_ready)
                    yield site
                finally:
                    caddy.kill()
    finally:
        postgres.remove()


def test_the_flow_with_grpc_and_watching(site):
    ann, ben = Person(site), Person(site)
    game = ann.create(capacity=5)
    credentials = grpc.ssl_channel_credentials(site.authority.read_bytes())
    options = [("grpc.enable_http_proxy", 0), ("grpc.ssl_target_name_override", "localhost")]
    with grpc.secure_channel(f"127.0.0.1:{site.port}", credentials, options) as channel:
        get = channel.unary_unary(
            f"{ACTIVITIES}/GetActivity", GetActivityRequest.SerializeToString, Activity.FromString
        )
        assert get(GetActivityRequest(activity_id=game.activity_id)).title == game.title
        with pytest.raises(grpc.RpcError) as refused:
            get(GetActivityRequest(activity_id=777))
        assert refused.value.code() == grpc.StatusCode.NOT_FOUND

        watch = channel.unary_stream(
            f"{ACTIVITIES}/WatchActivity", WatchActivityRequest.SerializeToString, Activity.FromString
        )
        changes = watch(WatchActivityRequest(activity_id=game.activity_id), timeout=120)
        assert next(changes).participants_count == 1
        assert ben.join(game).status == 200
        assert next(changes).participants_count == 2
    assert ben.request("DELETE", f"/api/users/{ben.id}").status == 204
    assert (
        ok(site.request("GET", f"/api/activities/{game.activity_id}"), Activities)
        .activities[0]
        .participants_count
        == 1
    )


def test_a_connect_stream_is_not_held_back(site):
    game = Person(site).create()
    message = json.dumps({"activityId": game.activity_id}).encode()
    with site.connect() as connection:
        frame = len(message).to_bytes(5) + message
        connection.request(
            "POST", f"{ACTIVITIES}/WatchActivity", frame, {"Content-Type": "application/connect+json"}
        )
        stream = connection.getresponse()
        for count in [1, 2]:
            assert json.loads(stream.read(int.from_bytes(stream.read(5))))["participantsCount"] == count
            Person(site).join(game)


def test_limits_go_by_the_real_client_whatever_it_claims(site):
    guess = SignInRequest(email="nobody@example.org", password=PASSWORD)

    def status(source, claimed):
        return site.request("POST", "/api/sessions", guess, None, {"X-Forwarded-For": claimed}, source).status

    assert [status("127.0.0.2", f"192.0.2.{n}") for n in range(11)] == [401] * 10 + [429]
    assert status("127.0.0.3", "127.0.0.2") == 401


def test_metrics_and_the_health_service_are_not_public(site):
    check = "/grpc.health.v1.Health/Check?encoding=json&message={}"
    for path in ["/metrics", "/%6Detrics?a", check, f"/api{check}"]:
        assert (site.instances[0].request("GET", path).status, site.request("GET", path).status) == (200, 404)


def test_the_site_outlives_an_instance(site):
    ann = Person(site)
    game = ann.create()
    site.instances[0].stop(signal.SIGKILL)
    assert {ann.join(game).status for _ in range(20)} == {200}


def test_an_outage_is_logged_without_the_requests_secrets(site):
    for instance in site.instances:
        instance.stop(signal.SIGKILL)
    assert site.request("GET", "/api/unsubscribe/hush", headers={"Referer": "hush"}).status in (502, 503)
    eventually(lambda: "http.log.error" in site.log.read_text())
    assert "hush" not in site.log.read_text()
