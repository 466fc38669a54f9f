"""Clearing an erased player's old bytes out of SQLite's file and its write-ahead log.

`secure_delete` zeroes a row when it is deleted. That misses the write-ahead log, copies left behind
when rows moved between pages, and anything deleted before the setting was turned on.
"""

import logging
import shutil
from pathlib import Path

from django.db import OperationalError, connection, transaction

from tournaments.models import Player

logger = logging.getLogger(__name__)

# Whether a scrub is due is kept in SQLite's `user_version`, which is 0 in a new file.
NEEDED, DONE = 0, 1
READERS_MS = 1000  # how long the checkpoint waits for readers; writers are blocked meanwhile


def scrub_after_commit() -> None:
    if connection.vendor == "sqlite":
        _pragma(f"user_version = {NEEDED}")
        transaction.on_commit(_scrub)


def scrub_if_needed() -> None:
    """Try again if a full disk, or a long reader such as a backup, stopped the first scrub."""
    needed = connection.vendor == "sqlite" and _pragma("user_version") == NEEDED
    if needed and Player.objects.exclude(erased_at=None).exists():
        _scrub()


def _scrub() -> None:
    file = Path(connection.settings_dict["NAME"])
    has_room = shutil.disk_usage(file.parent).free > 3 * file.stat().st_size
    usual_timeout = _pragma("busy_timeout")
    try:
        if has_room:
            with connection.cursor() as cursor:
                cursor.execute("VACUUM")
        _pragma(f"busy_timeout = {READERS_MS}")
        blocked = _pragma("wal_checkpoint(TRUNCATE)")
        if has_room and not blocked:
            _pragma(f"user_version = {DONE}")
    except OperationalError as error:
        logger.warning("Could not yet clear erased details from the database's file: %s.", error)
    finally:
        _pragma(f"busy_timeout = {usual_timeout}")


def _pragma(statement: str) -> int:
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA {statement}")
        return int(row[0]) if (row := cursor.fetchone()) else 0
