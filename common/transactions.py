"""Consistent reads, and limits on waiting for a lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import OperationalError, connection, transaction

from engine.refusal import Refused
from engine.translation import gettext as _

LOCK_SECONDS = 10
# After this long PostgreSQL releases the locks of a process that has frozen or lost power.
SILENT_SECONDS = 60
LOCK_NOT_AVAILABLE, DEADLOCK = "55P03", "40P01"  # PostgreSQL's SQLSTATE codes


def limit_lock_waits() -> None:
    """Limit how long the current transaction may wait for a lock, or sit idle with one."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT set_config('lock_timeout', %s, true), "
                "set_config('idle_in_transaction_session_timeout', %s, true)",
                [f"{LOCK_SECONDS}s", f"{SILENT_SECONDS}s"],
            )


@contextmanager
def refusing_when_busy() -> Iterator[None]:
    """Turn a lock timeout or a deadlock into a refusal that the user can retry."""
    try:
        yield
    except OperationalError as error:
        waited = getattr(error.__cause__, "sqlstate", None) in (LOCK_NOT_AVAILABLE, DEADLOCK)
        if waited or "database is locked" in str(error):
            raise Refused(_("The tournament is busy with another change. Try again.")) from error
        raise


@contextmanager
def reading() -> Iterator[None]:
    """Run several queries against one snapshot of the database, without blocking any writer."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic():
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    else:
        sqlite: Any = connection
        sqlite.ensure_connection()  # connecting resets the mode
        usual, sqlite.transaction_mode = sqlite.transaction_mode, "DEFERRED"
        try:
            with transaction.atomic():
                yield
        finally:
            sqlite.transaction_mode = usual
