"""Backups that a self-contained server takes by itself."""

import errno
import logging
import time
from dataclasses import dataclass
from datetime import datetime, timedelta
from threading import Lock

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from backups import contents, shelf
from backups.saving import Progress

logger = logging.getLogger(__name__)

EVERY = timedelta(minutes=10)
AFTER_A_FAILURE = timedelta(minutes=2)
RESTS_TIMES = 5  # as long as it has worked


@dataclass(frozen=True, slots=True)
class Attempt:
    at: datetime
    failure: str = ""


# In memory, because a full disk could not be told of on the disk. The worker and the pages share
# one process wherever backups roll.
last_attempt: Attempt | None = None
_rolling = Lock()


def is_on() -> bool:
    return not settings.REDIS_URL


def failure() -> str:
    return last_attempt.failure if last_attempt else ""


def roll_if_due() -> None:
    global last_attempt
    if is_on() and _rolling.acquire(blocking=False):
        try:
            if _is_due(now := timezone.now()):
                last_attempt = Attempt(now, _roll())
        finally:
            _rolling.release()


def _is_due(now: datetime) -> bool:
    if last_attempt is None:
        return True
    wait = AFTER_A_FAILURE if last_attempt.failure else EVERY
    return abs(now - last_attempt.at) >= wait  # the machine's clock may have been put back


def _roll() -> str:
    """Returns what went wrong, if anything did."""
    try:
        if contents.has_data():
            shelf.keep(shelf.Reason.ROLLING, _unhurried())
            shelf.thin_out(shelf.Reason.ROLLING)
    except Exception as error:
        if (reason := _in_words(error)) != failure():
            logger.warning("Could not take a rolling backup: %s.", reason)
        return reason
    return ""


def _unhurried() -> Progress:
    """It rests after each batch, since it shares the interpreter with the staff's commands."""
    worked = time.thread_time()

    def rest(done: int, total: int) -> None:
        nonlocal worked
        time.sleep(RESTS_TIMES * (time.thread_time() - worked))
        worked = time.thread_time()

    return rest


def _in_words(error: Exception) -> str:
    if not isinstance(error, OSError):
        return _("The data could not be read ({reason})").format(reason=error)
    if error.errno == errno.ENOSPC:
        return _("The disk is nearly full")
    return _("The backups folder cannot be written to ({reason})").format(reason=error.strerror)
