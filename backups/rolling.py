"""Backups that the worker takes by itself."""

import errno
import logging
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.core.cache import cache
from django.utils import timezone
from filelock import FileLock, Timeout
from redis import RedisError

from backups import contents, storage
from backups.saving import Progress
from engine.translation import gettext as _

logger = logging.getLogger(__name__)

EVERY = timedelta(minutes=10)
AFTER_A_FAILURE = timedelta(minutes=2)
REST_RATIO = 5  # after each batch, a backup sleeps for this multiple of the time that it worked
# A cache key. The attempt is not stored on disk, since a full disk is what it may have to report.
LAST_ATTEMPT = "backups:last-attempt"


@dataclass(frozen=True, slots=True)
class Attempt:
    at: datetime
    failure: str = ""
    name: str = ""  # the backup that was up to date after this attempt
    write_mark: str = ""  # the database's, from just before it


def last_attempt() -> Attempt | None:
    with suppress(RedisError):  # the console reports a lost Redis by itself
        if stored := cache.get(LAST_ATTEMPT):
            return Attempt(*stored)
    return None


def failure() -> str:
    return attempt.failure if (attempt := last_attempt()) else ""


def roll_if_due() -> None:
    """Take a backup if one is due. A file lock stops two workers or threads from both doing so."""
    now = timezone.now()
    try:
        with FileLock(settings.DATA_FOLDER / "rolling.lock", blocking=False):
            if _is_due(now):
                mark = contents.write_mark()
                _record(now, name=_roll(mark), write_mark=mark)
    except Timeout:
        return
    except Exception as error:
        if (reason := _describe(error)) != failure():
            logger.warning("Could not take a rolling backup: %s.", reason)
        _record(now, failure=reason)


def _is_due(now: datetime) -> bool:
    if (last := last_attempt()) is None:
        return True
    wait = AFTER_A_FAILURE if last.failure else EVERY
    return abs(now - last.at) >= wait  # the machine's clock may have been put back


def _record(at: datetime, failure: str = "", name: str = "", write_mark: str = "") -> None:
    with suppress(RedisError):
        cache.set(LAST_ATTEMPT, (at, failure, name, write_mark), timeout=None)


def _roll(write_mark: str) -> str:
    if not contents.has_data():
        return ""
    last = last_attempt()
    same_as = last.name if last and write_mark and last.write_mark == write_mark else ""
    kept = storage.keep(storage.Reason.ROLLING, _throttle(), same_as)
    storage.thin_out(storage.Reason.ROLLING)
    return kept.name


def _throttle() -> Progress:
    """A progress callback that sleeps, so that commands and clocks get most of the processor."""
    worked = time.thread_time()

    def rest(done: int, total: int) -> None:
        nonlocal worked
        time.sleep(REST_RATIO * (time.thread_time() - worked))
        worked = time.thread_time()

    return rest


def _describe(error: Exception) -> str:
    if not isinstance(error, OSError):
        return _("The data could not be read ({reason})").format(reason=error)
    if error.errno == errno.ENOSPC:
        return _("The disk is nearly full")
    return _("The backups folder cannot be written to ({reason})").format(reason=error.strerror)
