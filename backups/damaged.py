"""Recognising a corrupt SQLite file, and moving it aside so that a backup can be restored."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import DatabaseError, connection
from django.utils import timezone

from backups import saving, storage


def caused(error: DatabaseError) -> bool:
    code = getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def database_is_damaged() -> bool:
    if connection.vendor != "sqlite":
        return False
    try:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA quick_check(1)")
            return bool(cursor.fetchone()[0] != "ok")
    except DatabaseError as error:
        if caused(error):
            return True
        raise


@contextmanager
def set_aside() -> Iterator[Path]:
    """Move the database's files to a new folder, and move them back if the block raises."""
    database = Path(connection.settings_dict["NAME"])
    files = [database.with_name(database.name + ending) for ending in ("", "-wal", "-shm")]
    storage.folder().mkdir(mode=0o700, exist_ok=True)
    aside = Path(
        tempfile.mkdtemp("", f"damaged-{timezone.now():{saving.STAMP}}-", storage.folder())
    )
    connection.close()
    for file in filter(Path.exists, files):
        file.replace(aside / file.name)
    try:
        yield aside
    except BaseException:
        connection.close()
        for file in files:
            file.unlink(missing_ok=True)
        for file in list(aside.iterdir()):
            file.replace(database.with_name(file.name))
        aside.rmdir()
        raise
