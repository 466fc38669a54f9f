"""When each dealt player was last heard from. If the cache loses this, they just seem silent."""

import asyncio
from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from django.core.cache import cache
from django.http import HttpRequest
from django.utils import timezone
from redis import RedisError

from live.network import is_from_this_machine

PING_SECONDS = 2
BATCH_SECONDS = 0.25
KEPT_SECONDS = 12 * 3600

_batch: dict[str, datetime] = {}
_save_tasks: set[asyncio.Task[None]] = set()


class Heard(NamedTuple):
    """The two are kept apart, since a browser on the server itself is heard with no network."""

    over_the_network: datetime | None
    on_this_machine: datetime | None


def note(request: HttpRequest, names: Iterable[str]) -> None:
    _save(dict.fromkeys(keys_for(request, names), timezone.now()))


def note_soon(keys: Collection[str]) -> None:
    """Like `note`, for the event loop, which must not wait for the cache. Writes are batched."""
    if not _batch:
        _save_tasks.add(task := asyncio.create_task(_save_the_batch()))
        task.add_done_callback(_save_tasks.discard)
    _batch.update(dict.fromkeys(keys, timezone.now()))


def keys_for(request: HttpRequest, names: Iterable[str]) -> list[str]:
    return [_key(name, local=is_from_this_machine(request)) for name in names]


def last_heard(names: Collection[str]) -> dict[str, Heard]:
    keys, moments = {name: (_key(name, local=False), _key(name, local=True)) for name in names}, {}
    with suppress(RedisError):
        moments = cache.get_many([key for pair in keys.values() for key in pair])
    return {name: Heard(*map(moments.get, pair)) for name, pair in keys.items()}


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
