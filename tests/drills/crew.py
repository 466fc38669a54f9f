"""Staff who keep working through a drill, and the account of what they were told."""

import json
import secrets
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import count
from queue import Empty, Queue
from threading import Event

import httpx

from tests.support import eventually
from tests.support.api import RemoteApi

PACE_SECONDS = 1
KINDS = ("players_entered", "players_busted", "chips_counted")


@dataclass
class Command:
    action: str
    body: dict
    key: str
    answer: dict | None = None


class Crew:
    """A cashier, a floor person and a director, each on a thread.

    As people do, each sends a command again under the same key until it is answered. A walk-in
    with no name and a chip count would both be logged twice if the key did not hold.
    """

    def __init__(self, game, http=None):
        self._api = RemoteApi(game.api.token, http) if http else game.api
        self.game, self.commands, self.failures = game, [], []
        self._leader, self._to_bust, self._resting = game.ids[0], Queue(), Event()
        self._entries, self._abandoned = game.state["entries"], False
        self._pool = ThreadPoolExecutor(3)
        self._jobs = [self._pool.submit(job) for job in (self._sell, self._bust, self._count)]

    def __enter__(self):
        try:
            self.works_on()
        except BaseException as failure:
            self.__exit__(failure)
            raise
        return self

    def __exit__(self, failure, *more):
        self._abandoned = failure is not None
        self._resting.set()
        self._pool.shutdown()
        if not failure:
            self._raise_their_faults()
            self._check_the_books()

    def works_on(self):
        """Waits until each of them has had a new command acknowledged."""
        start = len(self.commands)

        def all_served():
            self._raise_their_faults()
            return len({each.action for each in self.commands[start:] if each.answer}) == 3

        eventually(all_served, 60)

    def _raise_their_faults(self):
        for job in self._jobs:
            if job.done():
                job.result()

    def _sell(self):
        while not self._resting.wait(PACE_SECONDS):
            self._to_bust.put(self._give("entries")["id"])

    def _bust(self):
        while not self._resting.is_set():
            try:
                self._give("busts", entry_ids=[self._to_bust.get(timeout=0.1)])
            except Empty:
                continue

    def _count(self):
        for chips in count(1):
            if self._resting.wait(PACE_SECONDS):
                return
            self._give("counts", counts={self._leader: 10_000 + chips})

    def _give(self, action, **body):
        self.commands.append(command := Command(action, body, secrets.token_hex(8)))
        command.answer = eventually(partial(self._send, command), 120)
        return command.answer

    def _send(self, command):
        assert not self._abandoned
        path, key = f"{self.game.path}/{command.action}", {"Idempotency-Key": command.key}
        try:
            response = self._api.send("POST", path, json.dumps(command.body), key)
        except httpx.TransportError as failure:
            self.failures.append(failure)
        else:
            if response.is_success:
                return response.json()
            assert response.status_code in (502, 503, 504), response.text
            self.failures.append(response)
        self._resting.wait(PACE_SECONDS)
        return None

    @property
    def refusals(self):
        """What the app itself said, where it could say anything."""
        return [each.json() for each in self.failures if getattr(each, "status_code", 0) == 503]

    def _check_the_books(self):
        events = self.game.items("events")
        first = min(each.answer["event_id"] for each in self.commands)
        stored = [e["id"] for e in events if e["kind"] in KINDS and e["id"] >= first]
        assert stored == sorted(each.answer["event_id"] for each in self.commands)
        given, state = Counter(each.action for each in self.commands), self.game.state
        assert state["entries"] == self._entries + given["entries"]
        assert state["players_left"] == state["entries"] - given["busts"]
        # Keys from before the trouble still hold after it.
        for command in self.commands[:3]:
            assert eventually(partial(self._send, command)) == command.answer
        levels = [e["data"]["level"] for e in events if e["kind"] == "level_started"]
        assert levels == list(range(1, len(levels) + 1))
