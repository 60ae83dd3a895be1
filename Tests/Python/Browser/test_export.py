import json

from accounts import Account
from harness import sql


def test_a_large_export_is_saved_as_one_file(visitor, server, database):
    account = Account(server)
    activity = account.create(inviteOnly=True)
    sql(
        database,
        f"""INSERT INTO comments (activity_id, author_id, text, created_at)
        SELECT {activity}, {account.id}, n || repeat('€', 1990), now() FROM generate_series(1, 2000) n""",
    )
    ann, parts = visitor(account).open("/settings"), []
    ann.page.on("request", lambda request: request.url.endswith("ExportAccount") and parts.append(request))
    with ann.page.expect_download(timeout=120_000) as download:
        ann.press("Download your data")
    whole = json.loads(download.value.path().read_text())
    assert len(parts) > 1
    assert sorted(int(comment["text"].rstrip("€")) for comment in whole["comments"]) == list(range(1, 2001))
    assert [one["activityId"] for one in whole["activities"]] == [activity]
    assert whole["user"]["email"] == account.email
    assert "nextPageToken" not in whole
