"""Letting staff have the processor. Python runs one thread at a time, and has no priorities.

So while a staff request is being served, a thread that serves anyone else pauses at its
next query, model instance, turn of a template's loop, or other call of `give_way`.
"""

import asyncio
import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection
from django.db.models.signals import post_init
from django.dispatch import receiver

LONGEST_PAUSE = 0.25  # seconds
PAUSE_PER_SECOND_RUN = 3  # however busy staff are, other threads run for a quarter of the time
# More requests than this in one second are a flood. The lower limit is for when staff are served.
FLOOD, FLOOD_BESIDE_STAFF = 200, 30
FLOOD_PAUSE = 0.05  # seconds
_READS = ("SELECT", "SET ", "BEGIN DEFERRED")
_TAKES_A_LOCK = re.compile(r"FOR (NO KEY )?UPDATE|advisory")


class _Thread(threading.local):
    gives_way = False
    may_pause_for = LONGEST_PAUSE
    resumed_at = 0.0


_thread = _Thread()
_urgent: set[object] = set()
_nothing_urgent = threading.Event()
_nothing_urgent.set()


@contextmanager
def urgent() -> Iterator[None]:
    """Make other threads give way while the block runs. Use this on the event loop."""
    _urgent.add(work := object())
    _nothing_urgent.clear()
    try:
        yield
    finally:
        _urgent.remove(work)
        if not _urgent:
            _nothing_urgent.set()


@contextmanager
def giving_way() -> Iterator[None]:
    """Mark this thread's work as able to wait, so that it pauses while anything is `urgent`."""
    _thread.gives_way = True
    try:
        give_way()
        with connection.execute_wrapper(_before_a_query):
            yield
        give_way()  # sending a shared response to a crowd would keep the event loop busy
    finally:
        _thread.gives_way = False


def give_way() -> None:
    """Call this in any long loop that the public can start. It pauses only within `giving_way`."""
    if not (_urgent and _thread.gives_way):
        return
    now = time.monotonic()
    earned = PAUSE_PER_SECOND_RUN * (now - _thread.resumed_at)
    allowed = min(LONGEST_PAUSE, _thread.may_pause_for + earned)
    _nothing_urgent.wait(max(0, allowed))
    _thread.resumed_at = time.monotonic()
    _thread.may_pause_for = allowed - (_thread.resumed_at - now)


def _before_a_query(execute: Callable[..., Any], sql: Any, *rest: Any) -> Any:
    if not str(sql).startswith(_READS) or _TAKES_A_LOCK.search(str(sql)):
        _thread.gives_way = False  # this query takes a lock, which staff may have to wait for
    give_way()
    return execute(sql, *rest)


@receiver(post_init)
def _after_a_row(**signal: Any) -> None:
    give_way()


class Pacer:
    """Slows a flood of requests, since even the cheapest ones would keep the event loop busy."""

    def __init__(self) -> None:
        self._second = self._arrivals = 0

    async def wait_if_flooded(self) -> None:
        second = int(time.monotonic())
        self._arrivals = self._arrivals + 1 if second == self._second else 1
        self._second = second
        if self._arrivals > (FLOOD_BESIDE_STAFF if _urgent else FLOOD):
            for _pause in range(round(LONGEST_PAUSE / FLOOD_PAUSE)):
                await asyncio.sleep(FLOOD_PAUSE)
                if not _urgent:
                    break
