"""The plain routes, as a client with Google's protobuf calls them."""

import uuid

from harness import FOOTBALL, KYIV, PASSWORD

# isort: split
from movejoin.v1.account_service_pb2 import SignInRequest
from movejoin.v1.activity_pb2 import Activities, Activity
from movejoin.v1.problem_pb2 import Problem
from movejoin.v1.session_pb2 import Session
from movejoin.v1.user_pb2 import User, Users


def ok(reply, kind):
    assert reply.status == 200, Problem.FromString(reply.body)
    assert reply.headers["Content-Type"] == "application/x-protobuf"
    return kind.FromString(reply.body)


def refusal(reply):
    return reply.status, Problem.FromString(reply.body).reason


class Person:
    """Signs up with only an address and a password, and signs in."""

    def __init__(self, server):
        self.server = server
        self.email = f"{uuid.uuid4().hex}@example.org"
        created = server.request(
            "POST", "/api/users", Users(users=[User(email=self.email, password=PASSWORD)])
        )
        self.id = ok(created, Users).users[0].user_id
        opened = server.request("POST", "/api/sessions", SignInRequest(email=self.email, password=PASSWORD))
        self.token = ok(opened, Session).token

    def request(self, method, path, body=None, headers=None):
        return self.server.request(method, path, body, self.token, headers)

    def create(self, **fields):
        activity = Activity(**{"title": "Football", "city_id": KYIV, "activity_type_id": FOOTBALL} | fields)
        return ok(
            self.request("POST", "/api/activities", Activities(activities=[activity])), Activities
        ).activities[0]

    def join(self, activity):
        return self.request("POST", f"/api/join/{activity.activity_id}/{self.id}")
