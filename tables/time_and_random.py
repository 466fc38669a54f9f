"""The time, the luck and the pace of play. They are real, except inside a simulation."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import datetime
from random import Random, SystemRandom

from django.db import transaction
from django.utils import timezone

from tables.rules.autopilot import Pace


@dataclass(frozen=True, slots=True)
class World:
    now: Callable[[], datetime] = timezone.now
    rng: Random = field(default_factory=SystemRandom)
    pace: Pace = field(default_factory=Pace)
    real: bool = True  # else nobody is watching, and no worker needs waking


_REAL = World()
_current = ContextVar("world", default=_REAL)


def current() -> World:
    return _current.get()


def now() -> datetime:
    """To the millisecond, as clocks and browsers count."""
    moment = current().now()
    return moment.replace(microsecond=moment.microsecond // 1000 * 1000)


def after_commit(tell: Callable[[], object]) -> None:
    """Publish, or wake a worker. A failure to do so must not fail what has been saved."""
    if current().real:
        transaction.on_commit(lambda: tell(), robust=True)  # Django's log needs a __qualname__


@contextmanager
def inside(world: World) -> Iterator[None]:
    token = _current.set(world)
    try:
        yield
    finally:
        _current.reset(token)
