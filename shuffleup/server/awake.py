"""Keeps the laptop that serves from going to sleep while a clock is in use."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from django.db import DatabaseError, connection
from django.utils import timezone

from tournaments.clock import activity

logger = logging.getLogger(__name__)

LOOK_SECONDS = 10
STOP_SECONDS = 5
CANNOT_STAY_AWAKE = (
    "Shuffle Up cannot keep this computer awake. If it is one that goes to sleep by itself,\n"
    "turn that off in its power settings until the game is over."
)


@contextmanager
def while_clocks_run(say: Callable[[str], None]) -> Iterator[None]:
    stopping = Event()
    thread = Thread(target=_watch_clocks, args=(stopping, say), name="awake", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join(STOP_SECONDS)


def _watch_clocks(stopping: Event, say: Callable[[str], None]) -> None:
    """One thread does all of this, since a wakepy mode must end on the thread that began it."""
    try:
        while not stopping.wait(LOOK_SECONDS):
            if _is_needed(if_unknown=False):
                _stay_awake(stopping)
    except Exception as failure:
        logger.info("wakepy failed: %s", failure)
        say(CANNOT_STAY_AWAKE)


def _stay_awake(stopping: Event) -> None:
    from wakepy import keep  # imported late, because importing it slows start-up

    with keep.running(on_fail="error"):  # by default it only warns
        while not stopping.wait(LOOK_SECONDS) and _is_needed(if_unknown=True):
            pass


def _is_needed(if_unknown: bool) -> bool:
    try:
        return activity.any_clock_in_use(timezone.now())
    except DatabaseError:
        return if_unknown
    finally:
        connection.close()
