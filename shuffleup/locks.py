"""Locks that keep a second server, a migration or a restore off data that is in use."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from django.conf import settings
from django.core.management import CommandError
from django.db import OperationalError, connection
from filelock import BaseFileLock, FileLock, Timeout

MIGRATION_LOCK = 0x53_48_55_46  # an arbitrary key for PostgreSQL's advisory lock


@cache  # reusing one object for each file makes the lock re-entrant
def _file_lock(name: str) -> BaseFileLock:
    return FileLock(settings.DATA_FOLDER / f"{name}.lock")


@contextmanager
def data_folder() -> Iterator[None]:
    """Lock the data folder. A self-contained server keeps this lock for as long as it runs."""
    try:
        lock = _file_lock("serve").acquire(blocking=False)
    except Timeout:
        raise CommandError(
            f"Shuffle Up is already running on {settings.DATA_FOLDER}. "
            "Stop it first, or set SHUFFLEUP_DATA to another folder."
        ) from None
    with lock:
        yield


@contextmanager
def migrations() -> Iterator[None]:
    """Processes that start together take turns. Take this before `data_folder`."""
    if connection.vendor != "postgresql":
        with _file_lock("migrate"):
            yield
        return
    try:
        connection.ensure_connection()
    except OperationalError as error:
        raise CommandError(f"Cannot reach the database in DATABASE_URL: {error}") from error
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])


@contextmanager
def unused() -> Iterator[None]:
    """Refuse if a server is using the data. Take `migrations` first, so that no server starts."""
    if connection.vendor != "postgresql":
        with data_folder():
            yield
        return
    # Every server and worker keeps a connection open, named after its command by cli.py.
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT DISTINCT substring(application_name FROM %(name)s) FROM pg_stat_activity"
            " WHERE datname = current_database() AND application_name ~ %(name)s ORDER BY 1",
            {"name": "^shuffleup (?:serve|worker)"},
        )
        running = [f"`{name}`" for (name,) in cursor.fetchall()]
    if running:
        raise CommandError(
            f"Shuffle Up is already running on this database, as {' and '.join(running)}. "
            "Stop every web process and the worker first."
        )
    yield
