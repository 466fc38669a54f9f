"""Each request's priority, which decides only its turn. Views still check who may do what."""

import time
from collections.abc import Awaitable, Callable, Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from enum import IntEnum
from typing import Any, NamedTuple

from channels.db import DatabaseSyncToAsync
from django.db import Error

from live import priority
from live.single_flight import SingleFlight
from shuffleup.server import Application

RECHECK_SECONDS = 30
MOST_REMEMBERED = 50_000


class Priority(IntEnum):
    PUBLIC = 0
    ROOM = 1  # players' phones and paired TVs
    STAFF = 2  # and a player acting at their seat


class Credential(NamedTuple):
    kind: str
    secret: str
    tournament: str = ""


class PriorityCache:
    """Remembers the priority of valid credentials.

    Unknown credentials that arrive together are checked in one read, on a dedicated thread, so a
    flood of made-up ones cannot queue ahead of a valid one that has not been seen yet.
    """

    def __init__(
        self,
        credentials_in: Callable[[Any], Collection[Credential]],
        check: Callable[[Collection[Credential]], Mapping[Credential, Priority]],
    ) -> None:
        self._credentials_in = credentials_in
        self._check = DatabaseSyncToAsync(
            priority.giving_way()(check),
            thread_sensitive=False,
            executor=ThreadPoolExecutor(1, thread_name_prefix="credentials"),
        )
        self._valid: dict[Credential, tuple[Priority, float]] = {}
        self._queued: set[Credential] = set()
        self._check_together = SingleFlight(self._check_queued)
        self._pacer = priority.Pacer()

    def pace(self, application: Application) -> Application:
        """Wrap the application so that a flood of requests is slowed, unless they are staff's."""

        async def paced(scope: Any, receive: Any, send: Any) -> None:
            if self._highest(self._credentials_in(scope)) < Priority.STAFF:
                await self._pacer.wait_if_flooded()
            await application(scope, receive, send)

        return paced

    async def of(self, scope: Any) -> Priority:
        credentials = self._credentials_in(scope)
        new = [credential for credential in credentials if credential not in self._valid]
        if stale := [credential for credential in credentials if self._is_stale(credential)]:
            self._queue_check(stale)  # not awaited: the result is for later requests
        if new and self._highest(credentials) < Priority.STAFF and not await self._queue_check(new):
            # The database is down, so staff have no work to protect. Let the error come promptly.
            return Priority.STAFF
        return self._highest(credentials)

    def _highest(self, credentials: Collection[Credential]) -> Priority:
        return max(
            (self._valid[c][0] for c in credentials if c in self._valid), default=Priority.PUBLIC
        )

    def _is_stale(self, credential: Credential) -> bool:
        known = self._valid.get(credential)
        return known is not None and time.monotonic() - known[1] > RECHECK_SECONDS

    def _queue_check(self, credentials: Collection[Credential]) -> Awaitable[bool]:
        self._queued.update(credentials)
        return self._check_together()

    async def _check_queued(self) -> bool:
        """Return False if the database could not be read."""
        batch, self._queued = self._queued, set()
        try:
            priorities = await self._check(batch)
        except Error:
            return False
        if len(self._valid) > MOST_REMEMBERED:
            self._valid.clear()
        for credential in batch:
            self._valid.pop(credential, None)
        self._valid |= {
            credential: (level, time.monotonic()) for credential, level in priorities.items()
        }
        return True
