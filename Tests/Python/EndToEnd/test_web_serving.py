"""The server's side of the web app. Tests/Python/Browser has the rest."""

import gzip
import json
import re
from datetime import UTC, datetime, timedelta

import pytest
from harness import PASSWORD, ROOT, Server, movejoin, sql
from plain import Person

OWN_PAGE = {"Sec-Fetch-Site": "same-origin"}


def call(server, method, headers, **request):
    headers = {"Content-Type": "application/json"} | headers
    return server.request("POST", f"/api/movejoin.v1.{method}", json.dumps(request), headers=headers)


def sign_in(server, person, headers):
    return call(server, "AccountService/SignIn", headers, email=person.email, password=PASSWORD)


def test_files_are_compressed_and_validated(server):
    page = server.request("GET", "/")
    policy = page.headers["Content-Security-Policy"]
    assert "default-src 'none'; script-src 'self';" in policy and "unsafe" not in policy
    assert "img-src 'self' data: https://tile.openstreetmap.org;" in policy
    assert server.request("GET", "/", headers={"If-None-Match": page.headers["ETag"]}).status == 304

    path = re.search(r'src="(/app/\w+/main.js)"', page.body.decode())[1]
    script = server.request("GET", path, headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(script.body) == (ROOT / "web/main.js").read_bytes()
    assert "immutable" in script.headers["Cache-Control"]
    again = server.request("GET", path, headers={"If-None-Match": script.headers["ETag"]})
    assert (again.status, again.body) == (304, b"")
    assert server.request("GET", "/app/older/main.js").headers["Cache-Control"] == "no-cache"

    manifest = json.loads(server.request("GET", "/app/current/manifest.webmanifest").body)
    for icon in manifest["icons"]:
        assert server.request("GET", f"/app/current/{icon['src']}").headers["Content-Type"] == icon["type"]
    for path in ["/app/x/index.html", "/app/x/../../Package.swift", "/app", "/activities/x", "/activities/"]:
        assert server.request("GET", path).status == 404
    lost = server.request("GET", "/nowhere", headers={"Accept": "text/html"})
    assert (lost.status, lost.headers.get_content_type()) == (404, "text/html")


def test_a_preview_shows_only_what_a_guest_may_see(server):
    ann = Person(server)
    hidden = ann.create(title='"\u0301Secret', invite_only=True)
    path = f"/activities/{hidden.activity_id}"
    assert b"Secret" not in server.request("GET", path, headers={"Cookie": f"movejoin={ann.token}"}).body
    headers = {"Accept-Language": "uk", "Host": "forged.example"}
    page = server.request("GET", f"{path}?invite_code={hidden.invite_code}", headers=headers).body.decode()
    assert 'og:title" content="&#34;\u0301Secret"' in page and 'og:description" content="Київ"' in page
    assert f'og:url" content="{server.url}{path}?invite_code={hidden.invite_code}"' in page


def test_the_cookie_counts_only_from_the_servers_own_pages(server):
    cookie = {"Cookie": f"other=1; movejoin={Person(server).token}"}
    for source, status in [
        (OWN_PAGE, 200),
        ({"Origin": server.url}, 200),
        ({"Referer": f"{server.url}/profile"}, 200),
        ({}, 401),
        ({"Sec-Fetch-Site": "same-site", "Origin": server.url}, 401),
        ({"Origin": f"{server.url}0", "Referer": server.url}, 401),
        ({"Origin": "null"}, 401),
    ]:
        reply = call(server, "AccountService/GetProfile", cookie | source)
        assert (reply.status, reply.headers["Set-Cookie"]) == (status, None), source


def test_plain_routes_that_change_things_take_no_cookie(server):
    ann, activity = Person(server), Person(server).create()
    headers = {"Cookie": f"movejoin={ann.token}"} | OWN_PAGE
    for path in [f"/api/join/{activity.activity_id}/{ann.id}", f"/api/authorize/{ann.id}/A/B"]:
        assert [server.request(verb, path, headers=headers).status for verb in ["GET", "POST"]] == [401, 401]
    assert server.request("GET", f"/api/history/{ann.id}", headers=headers).status == 200


def test_a_bad_cookie_counts_as_none_and_is_expired(server):
    headers = {"Cookie": "movejoin=stale"} | OWN_PAGE
    for method, status in [("CatalogService/ListCities", 200), ("AccountService/GetProfile", 401)]:
        reply = call(server, method, headers)
        assert reply.status == status and reply.headers["Set-Cookie"].startswith("movejoin=; Max-Age=0;")
    signed_in = sign_in(server, Person(server), headers)
    assert "token" in json.loads(signed_in.body) and "Set-Cookie" not in signed_in.headers


def test_the_cookie_is_secure_under_https(database):
    with Server("--database-url", database, "--public-url", "https://sport.example.org") as server:
        ann, wish = Person(server), {"MoveJoin-Session": "cookie"}
        assert "Set-Cookie" not in sign_in(server, ann, wish | {"Origin": "http://sport.example.org"}).headers
        reply = sign_in(server, ann, wish | {"Origin": "https://sport.example.org"})
        cookie, *attributes = reply.headers["Set-Cookie"].split("; ")
        assert cookie.startswith("__Host-") and {"Secure", "HttpOnly", "SameSite=Lax"} < set(attributes)
        assert reply.headers["Cache-Control"] == "no-store" and "token" not in json.loads(reply.body)
        signed_out = call(server, "AccountService/SignOut", {"Cookie": cookie} | OWN_PAGE)
        assert signed_out.status == 200 and "Max-Age=0" in signed_out.headers["Set-Cookie"]


@pytest.mark.parametrize(
    "url",
    ["tiles/{z}/{x}/{y}", "https://a.b/{z}", "https://a;b/{z}/{x}/{y}", "https://a.b/{z}/{x}/{y}?k={key}"],
)
def test_a_bad_tile_address_is_refused(url):
    result = movejoin("serve", "--tile-url", url)
    assert result.returncode != 0 and "--tile-url must be" in result.stderr


def test_the_summary_counts_what_was_played_by_the_citys_calendar(server, database):
    ann, ben = Person(server), Person(server)
    month = (datetime.now(UTC) - timedelta(70)).strftime("%Y-%m")

    def move(activity, time, status=1):
        change = f"closes_at = {time}, ends_at = ({time})::timestamptz + '1 hour', status = {status}"
        sql(database, f"UPDATE activities SET {change} WHERE activity_id = {activity.activity_id}")

    # In UTC this is still the month before.
    first_minute = f"'{month}-01 00:01 Europe/Kyiv'"
    for sport in [1, 1, 4]:
        move(ann.create(activity_type_id=sport), first_minute)
    move(ann.create(), first_minute, status=2)
    move(ann.create(), "now() - interval '13 months'")
    ann.create()
    full, as_ann = ben.create(capacity=2), {"Authorization": f"Bearer {ann.token}"}
    Person(server).join(full)
    assert (
        call(
            server, "RosterService/JoinActivity", as_ann, activityId=full.activity_id, waitIfFull=True
        ).status
        == 200
    )
    move(full, first_minute)

    assert json.loads(call(server, "ActivityService/CountMyActivities", as_ann).body)["counts"] == [
        {"month": month, "activityTypeId": 1, "count": 2},
        {"month": month, "activityTypeId": 4, "count": 1},
    ]
