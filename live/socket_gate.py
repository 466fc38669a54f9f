"""Deciding who may listen to a socket.

If a stranger may listen at an address then anyone may, so one check admits a whole crowd.
"""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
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
GUESS_DELAY_SECONDS = 1  # the wait before refusing somebody who may be guessing at secrets

_gates: dict[tuple[str, str], "SocketGate"] = {}


@dataclass(frozen=True, slots=True)
class Admission:
    """Permission to listen to a topic, with the functions that read the topic's state."""

    topic: str
    fetch: Fetch
    fetch_notes: FetchNotes | None = None
    recheck_seconds: float | None = None  # replaces RECHECK_SECONDS, for credentials that many hold
    # Returns the names under which `presence` records that this socket still answers pings.
    identify: Callable[[HttpRequest], list[str]] | None = None


# Called like a view, with the handshake and the route's arguments.
Admit = Callable[..., Admission | None]


def handshake(scope: Any) -> HttpRequest:
    """A socket's opening handshake, as a Django request."""
    return ASGIRequest({**scope, "method": "GET"}, BytesIO())


class SocketGate:
    """Checks access for all the sockets that are open at one address."""

    def __init__(self, admit: Admit, scope: Any, query: str) -> None:
        self._admit = database_sync_to_async(giving_way()(admit))
        self._route = scope["url_route"]["kwargs"]
        anonymous = {
            "type": "websocket",
            "path": scope["path"],
            "query_string": query,
            "headers": [],
        }
        self.admit_stranger = SingleFlight(lambda: self._admit(handshake(anonymous), **self._route))
        self.sockets = 0
        # A callback for each socket that was admitted only because the address is public.
        self.on_going_private: set[Callable[[], None]] = set()
        # Without this lock, a crowd's checks would all queue for the thread that fetches frames.
        self._one_at_a_time = asyncio.Lock()
        self.recheck_task = asyncio.create_task(self._recheck_public_access())

    async def admit(self, scope: Any) -> Admission | None:
        async with self._one_at_a_time:
            return await self._admit(handshake(scope), **self._route)

    async def _recheck_public_access(self) -> None:
        while True:
            await asyncio.sleep(RECHECK_SECONDS)
            try:
                if self.on_going_private and not await self.admit_stranger():
                    while self.on_going_private:
                        self.on_going_private.pop()()
            except Error as failure:
                logger.warning("Could not check who may listen: %r", failure)


@contextmanager
def shared_gate(admit: Admit, scope: Any, query: str) -> Iterator[SocketGate]:
    """The gate for this socket's address. It lasts until the last socket there has closed."""
    address = scope["path"], query
    gate = _gates[address] = _gates.get(address) or SocketGate(admit, scope, query)
    gate.sockets += 1
    try:
        yield gate
    finally:
        gate.sockets -= 1
        if not gate.sockets:
            _gates.pop(address).recheck_task.cancel()
