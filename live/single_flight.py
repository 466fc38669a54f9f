"""One read of the database for everyone who asks at about the same time."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

Answer = TypeVar("Answer")

LONGEST_REST = 0.1  # seconds


class SingleFlight(Generic[Answer]):
    """Callers share the next read, not one already running, so none gets stale data."""

    def __init__(self, read: Callable[[], Awaitable[Answer]]) -> None:
        self._read = read
        self._next: asyncio.Task[Answer] | None = None
        self._lock = asyncio.Lock()

    def __call__(self) -> Awaitable[Answer]:
        self._next = self._next or asyncio.create_task(self._read_in_turn())
        return asyncio.shield(self._next)

    async def _read_in_turn(self) -> Answer:
        loop = asyncio.get_running_loop()
        await self._lock.acquire()
        self._next, began = None, loop.time()
        try:
            return await self._read()
        finally:
            # If another read is waiting, rest first, so that a crowd leaves time for commands.
            rest = min(LONGEST_REST, 2 * (loop.time() - began)) if self._next else 0
            loop.call_later(rest, self._lock.release)
