import pytest
from connectrpc.code import Code
from connectrpc.errors import ConnectError
from harness import FOOTBALL, KYIV, PASSWORD

# isort: split
from movejoin.v1 import account_service_pb2 as account
from movejoin.v1 import activity_service_pb2 as activity
from movejoin.v1 import roster_service_pb2 as roster
from movejoin.v1.account_service_connect import AccountServiceClientSync
from movejoin.v1.activity_service_connect import ActivityServiceClientSync
from movejoin.v1.roster_service_connect import RosterServiceClientSync


@pytest.mark.parametrize("prefix, use_get", [("/api", False), ("", True)])
def test_the_whole_flow(server, prefix, use_get):
    address = server.url + prefix
    accounts = AccountServiceClientSync(address)
    activities = ActivityServiceClientSync(address)
    rosters = RosterServiceClientSync(address)

    def newcomer(email):
        accounts.sign_up(account.SignUpRequest(user={"email": email, "password": PASSWORD}))
        session = accounts.sign_in(account.SignInRequest(email=email, password=PASSWORD))
        return {"authorization": f"Bearer {session.token}"}

    def counts():
        found = activities.search_activities(activity.SearchActivitiesRequest(city_id=KYIV), use_get=use_get)
        return [each.participants_count for each in found.activities]

    ann, ben, cleo = newcomer("ann@example.org"), newcomer("ben@example.org"), newcomer("cleo@example.org")
    accounts.update_profile(account.UpdateProfileRequest(user={"name": "Ann", "surname": "Lee"}), headers=ann)
    fields = {"title": "Football", "city_id": KYIV, "activity_type_id": FOOTBALL, "capacity": 3}
    game = activities.create_activity(activity.CreateActivityRequest(activity=fields), headers=ann)
    assert (game.creator_name, counts()) == ("Ann L.", [1])

    join = roster.JoinActivityRequest(activity_id=game.activity_id)
    rosters.join_activity(join, headers=ben)
    assert counts() == [2]
    assert rosters.join_activity(join, headers=cleo).activity.participants_count == 3
    assert counts() == []
    with pytest.raises(ConnectError) as full:
        rosters.join_activity(join, headers=newcomer("dan@example.org"))
    assert full.value.code == Code.FAILED_PRECONDITION

    rosters.leave_activity(roster.LeaveActivityRequest(activity_id=game.activity_id), headers=ben)
    assert counts() == [2]
    accounts.delete_account(account.DeleteAccountRequest(), headers=cleo)
    assert counts() == [1]
    with pytest.raises(ConnectError) as gone:
        accounts.get_profile(account.GetProfileRequest(), headers=cleo)
    assert gone.value.code == Code.UNAUTHENTICATED
