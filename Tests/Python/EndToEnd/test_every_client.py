"""Stock clients sign up, create, join, are refused with a detail, and watch."""

from contextlib import closing

import grpc
import pytest
from connectrpc.errors import ConnectError
from connectrpc.protocol import ProtocolType
from grpc_status import rpc_status
from harness import FOOTBALL, KYIV, PASSWORD, PATIENCE

# isort: split
from movejoin.v1.account_service_connect import AccountServiceClientSync
from movejoin.v1.account_service_pb2 import SignUpRequest
from movejoin.v1.activity_pb2 import Activity
from movejoin.v1.activity_service_connect import ActivityServiceClientSync
from movejoin.v1.activity_service_pb2 import CreateActivityRequest, WatchActivityRequest
from movejoin.v1.problem_pb2 import Problem
from movejoin.v1.roster_service_connect import RosterServiceClientSync
from movejoin.v1.roster_service_pb2 import JoinActivityRequest, JoinActivityResponse
from movejoin.v1.session_pb2 import Session

USERS = [SignUpRequest(user={"email": f"{name}@example.org", "password": PASSWORD}) for name in "abc"]
SINGLES = CreateActivityRequest(
    activity={"title": "One on one", "city_id": KYIV, "activity_type_id": FOOTBALL, "capacity": 2}
)


@pytest.mark.parametrize(
    "protocol", [ProtocolType.CONNECT, ProtocolType.GRPC_WEB], ids=lambda each: each.name
)
def test_the_connect_client(server, protocol):
    accounts, activities, rosters = (
        service(server.url, protocol=protocol, timeout_ms=PATIENCE * 1000)
        for service in (AccountServiceClientSync, ActivityServiceClientSync, RosterServiceClientSync)
    )
    ann, ben, cleo = ({"authorization": f"Bearer {accounts.sign_up(user).token}"} for user in USERS)
    game = activities.create_activity(SINGLES, headers=ann)
    join = JoinActivityRequest(activity_id=game.activity_id)

    with closing(activities.watch_activity(WatchActivityRequest(activity_id=game.activity_id))) as states:
        assert next(states).participants_count == 1
        rosters.join_activity(join, headers=ben)
        assert next(states).participants_count == 2

    with pytest.raises(ConnectError) as full:
        rosters.join_activity(join, headers=cleo)
    [detail] = full.value.details
    assert (full.value.code.value, detail.type_name) == ("failed_precondition", "movejoin.v1.Problem")
    assert Problem.FromString(detail.message_bytes).reason == "ACTIVITY_FULL"


def test_grpcio(server):
    with grpc.insecure_channel(f"127.0.0.1:{server.port}") as channel:

        def call(name, request, reply, metadata=(), shape=channel.unary_unary):
            method = shape(f"/movejoin.v1.{name}", type(request).SerializeToString, reply.FromString)
            return method(request, metadata=metadata, timeout=PATIENCE)

        sessions = [call("AccountService/SignUp", user, Session) for user in USERS]
        ann, ben, cleo = ([("authorization", f"Bearer {session.token}")] for session in sessions)
        game = call("ActivityService/CreateActivity", SINGLES, Activity, ann)
        join = JoinActivityRequest(activity_id=game.activity_id)

        watch = WatchActivityRequest(activity_id=game.activity_id)
        states = call("ActivityService/WatchActivity", watch, Activity, ann, channel.unary_stream)
        assert next(states).participants_count == 1
        call("RosterService/JoinActivity", join, JoinActivityResponse, ben)
        assert next(states).participants_count == 2

        with pytest.raises(grpc.RpcError) as full:
            call("RosterService/JoinActivity", join, JoinActivityResponse, cleo)
        problem = Problem()
        assert rpc_status.from_call(full.value).details[0].Unpack(problem)
        assert (full.value.code(), problem.reason) == (grpc.StatusCode.FAILED_PRECONDITION, "ACTIVITY_FULL")
