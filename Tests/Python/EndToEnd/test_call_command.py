import json
import subprocess

import pytest
from harness import BINARY, ENVIRONMENT, PASSWORD, PATIENCE, free_port, movejoin
from plain import Person


def test_it_lists_the_methods_without_a_server():
    rows = [line.split() for line in movejoin("call").stdout.splitlines()]
    assert ["RosterService/JoinActivity", "JoinActivityRequest", "->", "JoinActivityResponse"] in rows
    assert ["ActivityService/WatchActivity", "WatchActivityRequest", "->", "stream", "of", "Activity"] in rows


def test_it_prints_replies_and_refusals(server):
    user = json.dumps({"user": {"email": "ann@example.org", "password": PASSWORD}})
    session = json.loads(
        movejoin("call", "AccountService/SignUp", "-", "--url", server.url, input=user).stdout
    )
    env = {"MOVEJOIN_URL": server.url, "MOVEJOIN_TOKEN": session["token"]}
    for name in ["GetProfile", "accountservice/getprofile", "/movejoin.v1.AccountService/GetProfile"]:
        assert json.loads(movejoin("call", name, env=env).stdout) == session["user"]
    cities = movejoin("call", "ListCities", '{"city_ids": [1]}', "--language", "uk", env=env)
    assert json.loads(cities.stdout)["cities"][0]["cityName"] == "Київ"

    refused = movejoin("call", "SignUp", user, env=env)
    assert (refused.returncode, refused.stdout) == (1, "")
    assert refused.stderr.startswith("movejoin: EMAIL_TAKEN: ")


def test_it_prints_a_stream_until_its_reader_leaves(server):
    game = Person(server).create()
    command = [BINARY, "call", "WatchActivity", f'{{"activityId": {game.activity_id}}}', "--url", server.url]
    with subprocess.Popen(command, env=ENVIRONMENT, stdout=subprocess.PIPE) as process:
        try:
            for count in (1, 2):
                assert json.loads(process.stdout.readline())["participantsCount"] == count
                if count == 2:
                    process.stdout.close()
                Person(server).join(game)
            assert process.wait(PATIENCE) == 0
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        (["Nothing"], 2, "there is no method Nothing"),
        (["ListCities", '{"pageSize": "many"}'], 2, "in page_size"),
        (["ListCities", '{"qeury": "Lviv"}'], 2, "unknown field"),
        (["ListCities", "{query:", "Lviv}"], 2, "single quotes"),
        (["ListCities", "--url", "127.0.0.1:1"], 2, "must begin with http"),
        (["SignIn"], 1, "The server did not answer"),
    ],
)
def test_a_mistake_is_explained(words, status, cause):
    result = movejoin("call", *words, env={"MOVEJOIN_URL": f"http://127.0.0.1:{free_port()}"})
    assert (result.returncode, result.stdout) == (status, "")
    assert cause in result.stderr
