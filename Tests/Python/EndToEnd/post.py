"""A real SMTP server on loopback, and the calls that lead to mail."""

import email
import email.policy
import json
import re

from aiosmtpd.controller import Controller
from harness import eventually, free_port


def call(caller, method, **fields):
    """Calls an RPC in JSON, as a Person or, given a Server, as a visitor."""
    reply = caller.request(
        "POST", f"/api/movejoin.v1.{method}", json.dumps(fields), headers={"Content-Type": "application/json"}
    )
    assert reply.status == 200, reply.body
    return json.loads(reply.body)


def parse(raw):
    """Reads a mail, and fails if it is malformed."""
    assert all(len(line) <= 998 for line in raw.splitlines())
    message = email.message_from_bytes(raw, policy=email.policy.SMTPUTF8)
    assert not message.defects
    assert len(set(message.keys())) == len(message.keys())
    return message


def text_of(message):
    return message.get_content().replace("\r\n", "\n")


def token_in(message, page):
    return re.search(rf"/{page}#(\S+)", text_of(message))[1]


class PostOffice:
    """Keeps what it is sent. `answer` is what it says to each mail that it has read."""

    def __init__(self, **options):
        self.port, self.options = free_port(), options
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.envelopes = []
        self.answer = "250 OK"
        self.controller = None

    def __enter__(self):
        self.controller = Controller(
            self, "127.0.0.1", self.port, server_hostname="localhost", ready_timeout=60, **self.options
        )
        self.controller.start()
        return self

    def __exit__(self, *_):
        self.controller.stop()

    async def handle_DATA(self, server, session, envelope):
        answer = self.answer
        self.envelopes.append(envelope)
        return await answer() if callable(answer) else answer

    def mail_to(self, address, count=1):
        """Waits until this many have come."""

        def arrived():
            return [parse(each.original_content) for each in self.envelopes if each.rcpt_tos == [address]]

        eventually(lambda: len(arrived()) >= count)
        return arrived()

    def verify(self, person):
        token = token_in(self.mail_to(person.email)[0], "verify")
        call(person.server, "AccountService/VerifyEmail", token=token)
        return person
