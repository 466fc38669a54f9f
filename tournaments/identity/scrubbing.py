"""Clearing an erased player's old bytes out of SQLite's file and its write-ahead log.

`secure_delete` zeroes a row when it is deleted. That misses the write-ahead log, copies left behind
when rows moved between pages, and anything deleted before the setting was turned on.
"""

import logging
import shutil
from datetime import timedelta
from pathlib import Path

from django.db import OperationalError, connection, transaction
from django.utils import timezone

from tournaments.clock import activity
from tournaments.models import Event, Player

logger = logging.getLogger(__name__)

# Whether a scrub is due is kept in SQLite's `user_version`, which is 0 in a new file.
NEEDED, DONE = 0, 1
READERS_MS = 100  # how long the checkpoint waits for readers; writers are blocked meanwhile
# Rewriting a larger file would hold up commands, so it waits until nobody has given one lately.
QUICK_BYTES, QUIET_FOR = 8 * 1024 * 1024, timedelta(minutes=30)


def scrub_after_commit() -> None:
    if connection.vendor == "sqlite":
        _pragma(f"user_version = {NEEDED}")
        transaction.on_commit(_scrub)


def scrub_if_needed() -> None:
    """Try again if play, a full disk or a long reader such as a backup stopped the first scrub."""
    needed = connection.vendor == "sqlite" and _pragma("user_version") == NEEDED
    if needed and Player.objects.exclude(erased_at=None).exists():
        _scrub()


def _scrub() -> None:
    file = Path(connection.settings_dict["NAME"])
    size = file.stat().st_size
    rewrites = shutil.disk_usage(file.parent).free > 3 * size and (
        size <= QUICK_BYTES or _is_quiet()
    )
    usual_timeout = _pragma("busy_timeout")
    try:
        if rewrites:
            with connection.cursor() as cursor:
                cursor.execute("VACUUM")
        _pragma(f"busy_timeout = {READERS_MS}")
        blocked = _pragma("wal_checkpoint(TRUNCATE)")
        if rewrites and not blocked:
            _pragma(f"user_version = {DONE}")
    except OperationalError as error:
        logger.warning("Could not yet clear erased details from the database's file: %s.", error)
    finally:
        _pragma(f"busy_timeout = {usual_timeout}")


def _is_quiet() -> bool:
    now, latest = timezone.now(), Event.objects.order_by("id").values_list("at", flat=True).last()
    return not (latest and now - latest < QUIET_FOR) and not activity.any_clock_in_use(now)


def _pragma(statement: str) -> int:
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA {statement}")
        return int(row[0]) if (row := cursor.fetchone()) else 0
