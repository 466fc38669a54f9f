"""The source of the time, random numbers and pace of play. Simulations and tests replace it."""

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
class Sources:
    now: Callable[[], datetime] = timezone.now
    rng: Random = field(default_factory=SystemRandom)
    pace: Pace = field(default_factory=Pace)
    real: bool = True  # false in a simulation, which publishes nothing and wakes no worker


_DEFAULT = Sources()
_current = ContextVar("time_and_random", default=_DEFAULT)


def current() -> Sources:
    return _current.get()


def now() -> datetime:
    """The time, to the millisecond, which is the precision of the clock and of browsers."""
    moment = current().now()
    return moment.replace(microsecond=moment.microsecond // 1000 * 1000)


def after_commit(notify: Callable[[], object]) -> None:
    """Publish or wake a worker after the commit. A failure is logged, and fails no command."""
    if current().real:
        transaction.on_commit(lambda: notify(), robust=True)  # Django's log needs a __qualname__


@contextmanager
def using(sources: Sources) -> Iterator[None]:
    """Use these sources in place of the real ones, until the block ends."""
    token = _current.set(sources)
    try:
        yield
    finally:
        _current.reset(token)
