"""Whose request goes first. This decides only the order: each view still checks who may do what."""

import time
from collections.abc import Awaitable, Callable, Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from enum import IntEnum
from typing import Any, NamedTuple

from channels.db import DatabaseSyncToAsync
from django.db import Error

from live import priority
from live.single_flight import SingleFlight
from shuffleup.server.body_limits import Application

RECHECK_SECONDS = 30
MOST_REMEMBERED = 50_000


class Rank(IntEnum):
    PUBLIC = 0
    ROOM = 1  # players' phones and paired TVs
    STAFF = 2  # and a player acting at their seat


class Credential(NamedTuple):
    kind: str
    secret: str
    tournament: str = ""


class Ranks:
    """Real credentials are remembered. All others that arrive together are checked in one read,
    on a thread of its own, so made-up ones cannot queue ahead of a real one that is new.
    """

    def __init__(
        self,
        credentials_in: Callable[[Any], Collection[Credential]],
        check: Callable[[Collection[Credential]], Mapping[Credential, Rank]],
    ) -> None:
        self._credentials_in = credentials_in
        self._check = DatabaseSyncToAsync(
            priority.giving_way()(check),
            thread_sensitive=False,
            executor=ThreadPoolExecutor(1, thread_name_prefix="ranks"),
        )
        self._real: dict[Credential, tuple[Rank, float]] = {}
        self._unchecked: set[Credential] = set()
        self._check_together = SingleFlight(self._check_the_unchecked)
        self._pacer = priority.Pacer()

    def pace(self, application: Application) -> Application:
        """Slows a flood of requests from any but staff."""

        async def paced(scope: Any, receive: Any, send: Any) -> None:
            if self._best(self._credentials_in(scope)) < Rank.STAFF:
                await self._pacer.wait_if_flooded()
            await application(scope, receive, send)

        return paced

    async def of(self, scope: Any) -> Rank:
        held = self._credentials_in(scope)
        new = [each for each in held if each not in self._real]
        if old := [each for each in held if self._is_old(each)]:
            self._ask_about(old)  # for the next request: this one does not wait
        if new and self._best(held) < Rank.STAFF and not await self._ask_about(new):
            return Rank.STAFF  # with no database there is no work to protect, only a reason to give
        return self._best(held)

    def _best(self, held: Collection[Credential]) -> Rank:
        return max((self._real[c][0] for c in held if c in self._real), default=Rank.PUBLIC)

    def _is_old(self, credential: Credential) -> bool:
        known = self._real.get(credential)
        return known is not None and time.monotonic() - known[1] > RECHECK_SECONDS

    def _ask_about(self, credentials: Collection[Credential]) -> Awaitable[bool]:
        self._unchecked.update(credentials)
        return self._check_together()

    async def _check_the_unchecked(self) -> bool:
        """False if the database could not say."""
        asked, self._unchecked = self._unchecked, set()
        try:
            ranks = await self._check(asked)
        except Error:
            return False
        if len(self._real) > MOST_REMEMBERED:
            self._real.clear()
        for credential in asked:
            self._real.pop(credential, None)
        self._real |= {credential: (rank, time.monotonic()) for credential, rank in ranks.items()}
        return True
