"""When somebody was last heard from. It is kept in the cache, so losing it only means silence."""

import asyncio
from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from django.core.cache import cache
from django.http import HttpRequest
from django.utils import timezone
from redis import RedisError

PING_SECONDS = 2
BATCH_SECONDS = 0.25
KEPT_SECONDS = 12 * 3600

_batch: dict[str, datetime] = {}
_saving: set[asyncio.Task[None]] = set()


class Heard(NamedTuple):
    """A browser on the server's own machine is still heard when the network has gone."""

    over_the_network: datetime | None
    on_this_machine: datetime | None


def note(request: HttpRequest, names: Iterable[str]) -> None:
    _save(dict.fromkeys(keys_for(request, names), timezone.now()))


def note_soon(keys: Collection[str]) -> None:
    """For the event loop, which must not wait for the cache. All its sockets share one write."""
    if not _batch:
        _saving.add(task := asyncio.create_task(_save_the_batch()))
        task.add_done_callback(_saving.discard)
    _batch.update(dict.fromkeys(keys, timezone.now()))


def keys_for(request: HttpRequest, names: Iterable[str]) -> list[str]:
    own_addresses = ("127.0.0.1", "::1", request.META.get("SERVER_NAME"))
    return [_key(name, local=request.META.get("REMOTE_ADDR") in own_addresses) for name in names]


def last_heard(names: Collection[str]) -> dict[str, Heard]:
    keys, found = {name: (_key(name, local=False), _key(name, local=True)) for name in names}, {}
    with suppress(RedisError):
        found = cache.get_many([key for pair in keys.values() for key in pair])
    return {name: Heard(*map(found.get, pair)) for name, pair in keys.items()}


async def _save_the_batch() -> None:
    try:
        await asyncio.sleep(BATCH_SECONDS)
    finally:
        moments = _batch.copy()
        _batch.clear()
    await asyncio.to_thread(_save, moments)


def _save(moments: dict[str, datetime]) -> None:
    with suppress(RedisError):
        cache.set_many(moments, KEPT_SECONDS)


def _key(name: str, local: bool) -> str:
    return f"heard:{name}:{'local' if local else 'network'}"
