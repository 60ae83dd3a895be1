"""What relays may do within RFC 5321, and what they are told."""

import asyncio
from contextlib import ExitStack

import pytest
from aiosmtpd.smtp import SMTP
from harness import PASSWORD, Server, eventually, sql
from plain import Person
from post import PostOffice, call


class Relay(PostOffice):
    """Also keeps how it was greeted, and can be slow to answer that or the final dot."""

    def __init__(self, greeting_seconds=0, scanning_seconds=0, **options):
        super().__init__(**options)
        self.greeting_seconds, self.greeted_as = greeting_seconds, []
        self.answer = lambda: asyncio.sleep(scanning_seconds, "250 OK")

    async def handle_EHLO(self, server, session, envelope, hostname, responses):
        session.host_name = hostname
        self.greeted_as.append(hostname)
        await asyncio.sleep(self.greeting_seconds)
        return responses


@pytest.fixture(scope="module", autouse=True)
def slow_relays(postgres):
    """These start before the module's first test, so that their waits pass while the others run."""
    with ExitStack() as stack:
        started = []
        for relay in Relay(scanning_seconds=35), Relay(greeting_seconds=35):
            database = postgres.create_database()
            stack.enter_context(relay)
            Person(stack.enter_context(Server("--database-url", database, "--smtp-url", relay.url)))
            started.append((relay, database))
        yield started


@pytest.mark.parametrize(
    ("public_url", "path", "name"),
    [
        ("https://sport.example.org:8443", "", "sport.example.org"),
        ("http://127.0.0.1:8080", "/", "[127.0.0.1]"),
        ("http://[::1]", "", "[IPv6:::1]"),
        ("https://sport.example.org", "/mx.example.org", "mx.example.org"),
    ],
)
def test_the_relay_is_greeted_with_the_public_host(database, public_url, path, name):
    with Relay() as relay:
        flags = ["--smtp-url", relay.url + path, "--public-url", public_url]
        with Server("--database-url", database, *flags) as server:
            relay.mail_to(Person(server).email)
    assert relay.greeted_as == [name]


def test_a_unicode_domain_passes_a_relay_without_smtputf8(database):
    relay = Relay(enable_SMTPUTF8=False)
    with relay, Server("--database-url", database, "--smtp-url", relay.url) as server:
        call(server, "AccountService/SignUp", user={"email": "x@müller.example", "password": PASSWORD})
        eventually(lambda: relay.envelopes or "postponed" in server.output)
    (envelope,) = relay.envelopes
    assert envelope.rcpt_tos == ["x@xn--mller-kva.example"]
    assert b"\r\nTo: x@xn--mller-kva.example\r\n" in envelope.original_content


@pytest.mark.parametrize("command", ["EHLO", "RCPT", "QUIT"])
def test_a_relay_that_falls_silent_does_not_hold_up_a_shutdown(database, monkeypatch, command):
    heard = []

    class Silent(SMTP):
        async def stay_silent(self, _):
            heard.append(command)
            await asyncio.Event().wait()

    monkeypatch.setattr(Silent, f"smtp_{command}", Silent.stay_silent)
    with Relay() as relay:
        relay.controller.factory = lambda: Silent(relay)
        with Server("--database-url", database, "--smtp-url", relay.url) as server:
            Person(server)
            eventually(lambda: heard)
            assert server.stop() == 0


def test_a_slow_relay_gets_one_copy(slow_relays):
    for relay, database in slow_relays:
        done = "SELECT attempts FROM mail WHERE finished_at IS NOT NULL OR attempts > 1"
        assert eventually(lambda: sql(database, done)) == ["1"]  # noqa: B023
        assert len(relay.envelopes) == 1
