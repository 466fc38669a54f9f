"""Who may listen. Whatever a stranger may hear, anyone may, so a crowd is let in on one answer."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from typing import Any

from channels.db import database_sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.db import Error
from django.http import HttpRequest

from live.priority import giving_way
from live.relay import Fetch, FetchNotes
from live.single_flight import SingleFlight

logger = logging.getLogger(__name__)

RECHECK_SECONDS = 5


PAUSE_SECONDS = 1  # before the answer to somebody who has guessed too often


@dataclass(frozen=True, slots=True)
class Admission:
    topic: str
    fetch: Fetch
    fetch_notes: FetchNotes | None = None
    recheck_seconds: float | None = None  # for a credential that is too common to check as often
    # Gives the names under which `presence` is to note that a socket still answers.
    identify: Callable[[HttpRequest], list[str]] | None = None


# Called like a view, with the handshake and the route's arguments.
Admit = Callable[..., Admission | None]


def handshake(scope: Any) -> HttpRequest:
    return ASGIRequest({**scope, "method": "GET"}, BytesIO())


class SocketGate:
    """One address, for as long as any socket is at it."""

    def __init__(self, admit: Admit, scope: Any, query: str) -> None:
        self._admit = database_sync_to_async(giving_way()(admit))
        self._route = scope["url_route"]["kwargs"]
        nobody = {"type": "websocket", "path": scope["path"], "query_string": query, "headers": []}
        self.admit_stranger = SingleFlight(lambda: self._admit(handshake(nobody), **self._route))
        self.sockets = 0
        self.strangers: set[Callable[[], None]] = set()  # told if the address stops being public
        self._one_at_a_time = asyncio.Lock()  # or a crowd's checks would queue ahead of any fetch
        self.guard = asyncio.create_task(self._mind_the_strangers())

    async def admit(self, scope: Any) -> Admission | None:
        async with self._one_at_a_time:
            return await self._admit(handshake(scope), **self._route)

    async def _mind_the_strangers(self) -> None:
        while True:
            await asyncio.sleep(RECHECK_SECONDS)
            try:
                if self.strangers and not await self.admit_stranger():
                    while self.strangers:
                        self.strangers.pop()()
            except Error as failure:
                logger.warning("Could not check who may listen: %r", failure)
