from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from harness import PASSWORD, Server, dump, eventually, movejoin, open_transaction, sql
from plain import Person, refusal

# isort: split
from movejoin.v1.account_service_pb2 import SignInRequest
from movejoin.v1.user_pb2 import User, Users

LIMITED = (429, "RATE_LIMITED")


def limited_server(database, *flags):
    return Server("--database-url", database, "--rate-limits", "on", *flags)


def sign_in(server, email, password, address="192.0.2.1"):
    request = SignInRequest(email=email, password=password)
    return server.request("POST", "/api/sessions", request, headers={"X-Forwarded-For": address})


def test_wrong_passwords_are_counted_across_instances_and_lock_out_only_their_address(database):
    flags = ["--trusted-proxy", "127.0.0.0/8"]
    with limited_server(database, *flags) as one, limited_server(database, *flags) as two:
        ann = Person(one)
        assert [sign_in(two, ann.email, PASSWORD).status for _ in range(12)] == [200] * 12
        with ThreadPoolExecutor(30) as threads:
            guesses = threads.map(lambda server: sign_in(server, ann.email.upper(), "wrong"), [one, two] * 15)
            assert Counter(map(refusal, guesses)) == {(401, "BAD_CREDENTIALS"): 10, LIMITED: 20}
        refused = sign_in(one, ann.email, PASSWORD)
        assert refusal(refused) == LIMITED and 0 < int(refused.headers["Retry-After"]) <= 120
        assert sign_in(one, ann.email, PASSWORD, address="192.0.2.2").status == 200

        assert "192.0.2" not in dump(database)
        assert ann.request("DELETE", f"/api/users/{ann.id}").status == 204
        assert sql(database, "SELECT count(*) FROM guesses") == ["0"]


def test_a_forwarded_address_is_ignored_without_a_trusted_proxy(database):
    with limited_server(database) as server:
        replies = [sign_in(server, "nobody@example.org", "wrong", f"192.0.2.{n}") for n in range(11)]
        assert [reply.status for reply in replies] == [401] * 10 + [429]


def test_a_whole_club_signs_up_from_one_address_and_a_flood_does_not(database):
    with limited_server(database) as server:
        # The limit comes before the fields are checked, so these need no password to be hashed.
        replies = [server.request("POST", "/api/users", Users(users=[User()])) for _ in range(120)]
        assert {reply.status for reply in replies[:100]} == {400}
        assert LIMITED in map(refusal, replies[100:])
        assert server.request("GET", "/api/activity_types").status == 200


def test_limits_can_be_turned_off(server):
    assert {sign_in(server, "nobody@example.org", "wrong").status for _ in range(12)} == {401}


def test_a_malformed_proxy_is_named():
    result = movejoin("serve", "--trusted-proxy", "10.0.0.0/33")
    assert result.returncode != 0 and "'10.0.0.0/33' is not a proxy's address" in result.stderr


def test_mail_and_exports_are_limited(database):
    with limited_server(database) as server:
        ann = Person(server)

        def status(method):
            path = f"/movejoin.v1.AccountService/{method}"
            return ann.request("POST", path, b"", {"Content-Type": "application/proto"}).status

        for method in ["ExportAccount", "ChangeEmail"]:
            assert [status(method) == 429 for _ in range(11)] == [False] * 10 + [True]
        assert [status("SendVerification"), status("GetProfile")] == [429, 200]


def test_probes_do_not_wait_behind_reads_that_wait_for_the_database(database):
    def in_progress():
        page = server.request("GET", "/metrics").body.decode()
        return int(page.split("\nmovejoin_requests_in_progress ")[1].split()[0])

    with limited_server(database) as server, ThreadPoolExecutor(40) as threads:
        with open_transaction(database, "LOCK TABLE activities"):
            reads = [threads.submit(server.request, "GET", "/api/activities_list/1") for _ in range(40)]
            eventually(lambda: in_progress() >= 8)
            assert server.request("GET", "/healthz").status == 200
            # In a line with the reads, the probes would have come after all of them.
            assert sum(read.done() for read in reads) < 20
        assert reads[-1].result().status in (200, 503)
