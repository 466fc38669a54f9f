"""Django's SQLite backend, with a queue for writers and with fresh statistics for the planner.

Without the queue, SQLite makes a waiting writer sleep and try again, for longer each time. In a
busy room a few writers would lose again and again, and wait for seconds.
"""

from collections.abc import Callable
from threading import Lock
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

from shuffleup.sqlite import statistics

DjangoWrapper: Any = base.DatabaseWrapper  # its stubs lack the methods that a backend overrides

_write_lock = Lock()
# Guarded by the lock. It starts at 0 because an earlier process may have left stale statistics.
_rows_until_analysis = 0


class DatabaseWrapper(DjangoWrapper):  # type: ignore[misc]
    _has_write_lock = False
    _changes_at_start = 0

    def _start_transaction_under_autocommit(self) -> None:
        if self.transaction_mode == "IMMEDIATE":
            timeout = self.settings_dict["OPTIONS"]["timeout"]
            self._has_write_lock = _write_lock.acquire(timeout=timeout)
            if not self._has_write_lock:
                raise OperationalError("database is locked")
        self._run_and_unlock(super()._start_transaction_under_autocommit)
        self._changes_at_start = self.connection.total_changes

    def _commit(self) -> None:
        if self._has_write_lock:
            self._analyse_if_due()
        self._run_and_unlock(super()._commit)

    def _rollback(self) -> None:
        self._run_and_unlock(super()._rollback)

    def _close(self) -> None:
        self._run_and_unlock(super()._close, closing=True)

    def _run_and_unlock(self, step: Callable[[], None], closing: bool = False) -> None:
        """Run the step. Even if it fails, release the lock unless a transaction is still open."""
        try:
            step()
        finally:
            if self._has_write_lock and (closing or not self.connection.in_transaction):
                self._has_write_lock = False
                _write_lock.release()

    def _analyse_if_due(self) -> None:
        """Counting written rows covers an import, a restore and one sale after another alike."""
        global _rows_until_analysis
        _rows_until_analysis -= self.connection.total_changes - self._changes_at_start
        if _rows_until_analysis < 0:
            with self.wrap_database_errors:
                statistics.analyse(self.connection)
            _rows_until_analysis = statistics.ROWS_BETWEEN_ANALYSES
