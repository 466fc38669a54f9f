"""Driving a tournament through the API, in this process or over HTTP."""

import json
from collections import Counter

from django.test import Client

from accounts import staff
from accounts.models import StaffLink, tournament_slug_of
from tests.support import NAMES
from tournaments import invariants
from tournaments.models import Tournament


def level(big_blind, seconds=600, **more):
    return {
        "small_blind": big_blind // 2,
        "big_blind": big_blind,
        "ante": 0,
        "seconds": seconds,
    } | more


def pause(seconds=300, **more):
    """A break in a structure (`break` is a keyword)."""
    return {"break": True, "seconds": seconds} | more


LEVELS = [level(100), level(200), pause(), level(400), level(800)]


class Api:
    """An API client that calls Django in this process."""

    def __init__(self, token):
        self.token = token
        self.client = Client(headers={"Authorization": f"Bearer {token}"} if token else {})

    @classmethod
    def director(cls, name="Director"):
        return cls(staff.issue_token(staff.director_named(name)))

    @classmethod
    def by_link(cls, role, scope=""):
        return cls(StaffLink.objects.create(label=role.title(), role=role, scope=scope).secret)

    def holding(self, token):
        """The same kind of client, with another token."""
        return Api(token)

    def send(self, method, path, content=b"", headers=None):
        return self.client.generic(
            method, f"/api/v1{path}", content, "application/json", headers=headers
        )

    def get(self, path, status=200):
        return self._json(self.send("GET", path), status)

    def post(self, path, body=None, status=None, key=None):
        """Any success will do, unless a status is named."""
        if body is not None and not isinstance(body, bytes):
            body = json.dumps(body).encode()
        headers = {"Idempotency-Key": key} if key else None
        return self._json(self.send("POST", path, body or b"", headers), status)

    def check(self, slug):
        """Asserts that the tournament's seats, chips and money add up."""
        tournament = Tournament.objects.only("pk").get(slug=tournament_slug_of(slug))
        assert invariants.differences(tournament) == []

    @staticmethod
    def _json(response, status):
        assert response.status_code in ([status] if status else [200, 201]), response.content
        return response.json()


class RemoteApi(Api):
    """An API client that calls a real server."""

    def __init__(self, token, http):
        self.token, self.http = token, http

    def holding(self, token):
        return RemoteApi(token, self.http)

    def send(self, method, path, content=b"", headers=None):
        headers = {"Authorization": f"Bearer {self.token}"} | (headers or {})
        return self.http.request(method, f"/api/v1{path}", content=content, headers=headers)

    def check(self, slug):
        """Another process's data is checked with `shuffleup verify`."""


class Night:
    """One tournament. The invariants are checked after every command."""

    def __init__(self, api, slug):
        self.api, self.slug, self.path = api, slug, f"/tournaments/{slug}"

    @classmethod
    def create(cls, api, players=0, draw=True, **terms):
        usual = {
            "name": "Friday",
            "starting_chips": 10_000,
            "buy_in_minor": 10_000,
            "levels": LEVELS,
        }
        night = cls(api, api.post("/tournaments", usual | terms, 201)["slug"])
        if players:
            names = NAMES[:players] + [f"Guest {n}" for n in range(len(NAMES), players)]
            api.post(f"{night.path}/entries/import", "\n".join(["name", *names]).encode())
        if players and draw:
            api.post(f"{night.path}/draw")  # the test's first command checks the invariants
        return night

    def by(self, api):
        """The same tournament, driven by another client."""
        return Night(api, self.slug)

    def do(self, action, /, **body):
        answer = self.api.post(f"{self.path}/{action}", body or None)
        self.api.check(self.slug)
        return answer

    def refused(self, action, status=409, /, **body):
        """Asserts that the command is refused and changes nothing, and returns the message."""
        version = self.state["version"]
        detail = self.api.post(f"{self.path}/{action}", body or None, status)["detail"]
        assert self.state["version"] == version
        return detail

    def get(self, what):
        return self.api.get(f"{self.path}/{what}")

    def items(self, what):
        return self.get(f"{what}?limit=1000")["items"]

    @property
    def state(self):
        return self.api.get(self.path)

    @property
    def clock(self):
        """The level, the seconds left in it, and whether the clock is running."""
        clock = self.state["clock"]
        return clock["level"], clock["remaining_ms"] // 1000, clock["running"]

    @property
    def entries(self):
        return self.items("entries")

    @property
    def ids(self):
        """The ids of the entries that are still in."""
        return [entry["id"] for entry in self.entries if entry["place"] is None]

    @property
    def seats(self):
        return {e["id"]: (e["table"], e["seat"]) for e in self.entries if e["table"]}

    @property
    def sizes(self):
        """The number of players at each table."""
        return dict(sorted(Counter(table for table, _seat in self.seats.values()).items()))

    @property
    def places(self):
        return {entry["id"]: entry["place"] for entry in self.entries if entry["place"]}

    @property
    def proposal(self):
        return self.get("seating/proposal")

    def entry(self, entry_id):
        return next(entry for entry in self.entries if entry["id"] == entry_id)

    def at(self, table):
        """The ids of the entries at this table, in order of seat."""
        return [
            pk for pk, seat in sorted(self.seats.items(), key=lambda s: s[1]) if seat[0] == table
        ]

    def logged(self, kind):
        return [event for event in self.items("events") if event["kind"] == kind]

    def enter(self, name=None, **more):
        return self.do("entries", name=name, **more)

    def bust(self, *entry_ids, **more):
        return self.do("busts", entry_ids=entry_ids, **more)

    def apply(self, **more):
        """Makes the seating change that is due."""
        return self.do("seating/apply", proposal_id=self.proposal["id"], **more)

    def undo(self, answer, **more):
        return self.do(f"events/{answer['event_id']}/undo", **more)

    def cannot_undo(self, answer, status=409, **more):
        return self.refused(f"events/{answer['event_id']}/undo", status, **more)
