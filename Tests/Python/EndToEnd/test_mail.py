import asyncio
import mailbox
import re
import signal
import ssl
import subprocess

import pytest
from aiosmtpd.smtp import AuthResult
from harness import PASSWORD, Server, eventually, movejoin, scratch_folder, sql
from plain import Person
from post import PostOffice, call, parse, text_of, token_in

HEADERS = {
    *("From", "To", "Date", "Message-ID", "Subject", "List-Unsubscribe", "List-Unsubscribe-Post"),
    *("Auto-Submitted", "MIME-Version", "Content-Language", "Content-Type", "Content-Transfer-Encoding"),
}


def serve(database, url, *flags):
    return Server("--database-url", database, "--smtp-url", url, *flags)


async def never():
    await asyncio.Event().wait()


def waiting(database):
    return int(sql(database, "SELECT count(*) FROM mail WHERE finished_at IS NULL")[0])


def test_without_smtp_mail_goes_to_a_private_maildir(server):
    ann = Person(server)
    folder = server.folder / "movejoin-data/mail"
    (file,) = eventually(lambda: list(folder.glob("new/*")))
    assert (folder.stat().st_mode & 0o777, file.stat().st_mode & 0o777) == (0o700, 0o600)
    (kept,) = mailbox.Maildir(folder, create=False)
    token = token_in(parse(kept.as_bytes()), "verify")
    assert f"\n{server.url}/verify#{token}\n" in file.read_text()
    assert call(server, "AccountService/VerifyEmail", token=token) == {"email": ann.email}


def test_no_mail_is_lost_to_an_outage_or_a_kill(database):
    post = PostOffice()
    with serve(database, post.url) as first:
        people = [Person(first) for _ in range(3)]
        eventually(lambda: "mail postponed" in first.output)
        first.stop(signal.SIGKILL)

    # The SMTP server now takes a mail, but MoveJoin dies before it hears so.
    post.answer = never
    sql(database, "UPDATE mail SET send_at = now()")
    with post:
        with serve(database, post.url) as second:
            eventually(lambda: post.envelopes)
            states = sql(database, "SELECT state FROM pg_stat_activity WHERE datname = current_database()")
            assert "idle in transaction" not in states
            assert second.request("GET", "/api/cities").status == 200
            second.stop(signal.SIGKILL)
        assert waiting(database) == 3

        post.answer = "250 OK"
        sql(database, "UPDATE mail SET send_at = now()")  # As when the lease runs out.
        with serve(database, post.url) as third, serve(database, post.url):
            eventually(lambda: waiting(database) == 0)
            assert sorted(len(post.mail_to(person.email)) for person in people) == [1, 1, 2]
            original, repeat = post.mail_to(post.envelopes[0].rcpt_tos[0])
            assert (original["Message-ID"], original["Date"]) == (repeat["Message-ID"], repeat["Date"])
            assert len({post.mail_to(person.email)[0]["Message-ID"] for person in people}) == 3
            # A mailbox that drops repeats keeps the first, so its link must still work.
            call(third, "AccountService/VerifyEmail", token=token_in(original, "verify"))


def test_a_silent_smtp_server_does_not_hold_up_a_shutdown(database):
    with PostOffice() as post, serve(database, post.url) as server:
        post.answer = never
        post.mail_to(Person(server).email)
        assert server.stop() == 0
    assert "aborted" in server.output and waiting(database) == 1


def test_a_deferral_is_retried_soon_a_refusal_seldom_and_neither_for_ever(database):
    with PostOffice() as post, serve(database, post.url) as server:
        post.answer = "451 Later"
        ann = Person(server)
        post.mail_to(ann.email)
        post.answer = "550 Never"
        eventually(lambda: sql(database, "SELECT 1 FROM mail WHERE send_at > now() + interval '3 hours'"))
        assert "SMTP 451" in server.output and "SMTP 550" in server.output
        sql(database, "UPDATE mail SET send_at = now(), created_at = now() - interval '3 days'")
        eventually(lambda: waiting(database) == 0)
        assert "mail given up" in server.output and ann.email not in server.output


def test_no_text_can_add_or_break_a_header(database):
    titles = [
        "Футбол у неділю біля м’ятного озера, ґанок № 3 ⚽ " * 2 + "🏃",
        "Run\u2028Bcc: eve@example.org",
        "=?utf-8?q?x=0D=0ABcc=3A_eve?=",
        "A plain but very long title, " * 3 + "too",
    ]
    comment = "Привіт = hi \r\n.\r\nRCPT TO:<eve@example.org>\r.\n" + "ї" * 1500
    flags = ["--public-url", "https://sport.example.org/", "--mail-from", "club@example.org"]
    with PostOffice() as post, serve(database, post.url, *flags) as server:
        ann, ben = post.verify(Person(server)), Person(server)
        call(ben, "AccountService/UpdateProfile", user={"name": 'Ґео\u2029To: "x" <e@v.e>'})
        for count, title in enumerate(titles, start=2):
            game = ann.create(title=title)
            ben.join(game)
            call(ben, "CommentService/PostComment", activityId=game.activity_id, text=comment)
            mail = post.mail_to(ann.email, count)[-1]
            assert set(mail.keys()) == HEADERS
            assert not any(value.defects for value in mail.values())
            assert mail["Subject"] == "New comment: " + title.replace("\u2028", " ")
            assert (mail["To"], mail["From"]) == (ann.email, "MoveJoin <club@example.org>")
            assert f"https://sport.example.org/activities/{game.activity_id}\n" in text_of(mail)
            quoted = "".join(f"> {line}\n" for line in comment.splitlines())
            assert f'Ґео\u2029To: "x" <e@v.e>:\n{quoted}' in text_of(mail)
        for envelope in post.envelopes:
            assert envelope.mail_from == "club@example.org" and envelope.original_content.isascii()
            lines = envelope.original_content.split(b"\r\n")
            assert [line for line in lines if len(line) > 78 and not line.startswith(b"List-")] == []

        # A real line break never gets as far as a mail.
        reply = ben.request("POST", f"/api/authorize/{ben.id}/Ben%0D%0ABcc:%20eve/Lee")
        assert reply.status == 400

        call(server, "AccountService/SignUp", user={"email": "оля@example.org", "password": PASSWORD})
        eventually(lambda: post.envelopes[-1].rcpt_tos == ["оля@example.org"])
        assert post.envelopes[-1].smtp_utf8
        assert "\r\nTo: оля@example.org\r\n".encode() in post.envelopes[-1].original_content


def test_one_click_unsubscribes_and_links_ignore_the_host_header(database):
    with PostOffice() as post, serve(database, post.url) as server:
        ann, ben = Person(server), post.verify(Person(server))
        game = ann.create()
        ben.join(game)
        forged = {
            "Content-Type": "application/json",
            "Host": "evil.example",
            "X-Forwarded-Host": "evil.example",
        }
        body = f'{{"activityId": {game.activity_id}}}'
        assert (
            ann.request("POST", "/api/movejoin.v1.ActivityService/CancelActivity", body, forged).status == 200
        )
        mail = post.mail_to(ben.email, 2)[-1]
        assert "evil" not in text_of(mail)
        assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
        path = re.fullmatch(f"<{server.url}(.*)>", mail["List-Unsubscribe"])[1]

        followed = server.request("GET", path, headers=forged)
        assert followed.status == 303
        assert followed.headers["Location"] == f"{server.url}/unsubscribe#{token_in(mail, 'unsubscribe')}"
        assert "noticeMailOff" not in call(ben, "AccountService/GetProfile")
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        assert server.request("POST", path, b"List-Unsubscribe=One-Click", headers=form).status == 200
        assert call(ben, "AccountService/GetProfile")["noticeMailOff"]
        for verb in "GET", "POST":
            assert server.request(verb, "/api/unsubscribe/%00%0D%0Ax:y").status == 400


@pytest.fixture(scope="module")
def certificate():
    file = scratch_folder() / "certificate.pem"
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", f"{file}.key"]
    names = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(["openssl", "req", "-x509", *key, *names, "-out", file], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(file, f"{file}.key")
    return file, context


@pytest.mark.filterwarnings("ignore:Requiring AUTH", "ignore:Session.login_data")
def test_a_login_goes_only_over_tls_to_a_server_that_is_trusted(database, certificate):
    file, context = certificate
    logins = []

    def authenticator(server, session, envelope, mechanism, given):
        logins.append((given.login, given.password))
        return AuthResult(success=True)

    def office(**tls):
        return PostOffice(authenticator=authenticator, auth_required=True, auth_require_tls=False, **tls)

    def url(scheme, post):
        return f"{scheme}://ann%40club:s3cr%2Ft@127.0.0.1:{post.port}"

    for tls in {}, {"tls_context": context}:
        with office(**tls) as post, serve(database, url("smtp", post)) as server:
            Person(server)
            eventually(lambda: "mail postponed" in server.output)
            assert logins == [] and "s3cr" not in server.output
    for scheme, tls in [("smtp", {"tls_context": context}), ("smtps", {"ssl_context": context})]:
        with office(**tls) as post, serve(database, url(scheme, post), "--smtp-ca-file", file) as server:
            post.mail_to(Person(server).email)
            assert logins.pop() == (b"ann@club", b"s3cr/t")


@pytest.mark.parametrize(
    "flag, value",
    [
        ("--smtp-url", "http://ann:s3cret@127.0.0.1"),
        ("--smtp-url", "smtp://ann:s3cret#@127.0.0.1"),
        ("--public-url", "sport.example.org"),
        ("--public-url", "https://example.org/sport"),
        ("--mail-from", "Club <club@example.org>"),
        ("--contact-email", "club"),
    ],
)
def test_a_bad_setting_is_named_before_anything_starts(flag, value, tmp_path):
    result = movejoin("serve", "--port", 0, "--data-dir", tmp_path / "data", flag, value)
    assert result.returncode != 0 and flag in result.stderr and "s3cret" not in result.stderr
    assert not (tmp_path / "data").exists()


def test_a_sudden_backlog_is_not_read_again_for_each_mail(database):
    sql(
        database,
        """
        ALTER TABLE mail SET (autovacuum_enabled = off);
        INSERT INTO users (email, email_key, password_hash, language, created_at)
        VALUES ('', '', '', 'en', now());
        INSERT INTO mail (user_id, kind, notice_kind, batch, created_at, send_at)
        SELECT 1, 'notice', 3, to_timestamp(n), now(), to_timestamp(n) FROM generate_series(1, 30000) n
        """,
    )
    with Server("--database-url", database):
        eventually(lambda: sql(database, "SELECT 1 FROM mail WHERE mail_id = 50 AND attempts > 0"))
    counts = "SELECT * FROM pg_stat_user_tables WHERE relname = 'mail' AND n_tup_upd > 90"
    ratio = f"SELECT idx_tup_fetch / n_tup_upd FROM ({counts}) counts"
    assert int(eventually(lambda: sql(database, ratio))[0]) < 20
