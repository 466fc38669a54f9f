"""Clearing an erased player's old bytes out of SQLite's file and its write-ahead log.

`secure_delete` zeroes a row as it goes. It misses the log, copies that were left when rows moved
between pages, and whatever was deleted before it was set.
"""

import logging
import shutil
from pathlib import Path

from django.db import OperationalError, connection, transaction

from tournaments.models import Player

logger = logging.getLogger(__name__)

# The file's `user_version`. A file that has never been scrubbed starts at 0.
NEEDED, DONE = 0, 1
READERS_MS = 1000  # writers wait as long as the checkpoint does


def scrub_after_commit() -> None:
    if connection.vendor == "sqlite":
        _pragma(f"user_version = {NEEDED}")
        transaction.on_commit(_scrub)


def scrub_if_needed() -> None:
    """A long reader, such as a backup, or a full disk can have stopped the first try."""
    needed = connection.vendor == "sqlite" and _pragma("user_version") == NEEDED
    if needed and Player.objects.exclude(erased_at=None).exists():
        _scrub()


def _scrub() -> None:
    file = Path(connection.settings_dict["NAME"])
    has_room = shutil.disk_usage(file.parent).free > 3 * file.stat().st_size
    usual = _pragma("busy_timeout")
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
        _pragma(f"busy_timeout = {usual}")


def _pragma(statement: str) -> int:
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA {statement}")
        return int(row[0]) if (row := cursor.fetchone()) else 0
