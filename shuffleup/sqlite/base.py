"""Django's SQLite backend, with this process's writers in a queue.

SQLite makes a waiting writer sleep and try again, for longer each time. In a busy room a few
would lose again and again, and wait for seconds.
"""

from threading import Lock
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

_writing = Lock()
Stock: Any = base.DatabaseWrapper  # its stubs lack the methods that a backend overrides


class DatabaseWrapper(Stock):  # type: ignore[misc]
    _has_the_turn = False

    def _start_transaction_under_autocommit(self) -> None:
        if self.transaction_mode == "IMMEDIATE":
            self._has_the_turn = _writing.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"])
            if not self._has_the_turn:
                raise OperationalError("database is locked")
        self._then_make_way(super()._start_transaction_under_autocommit)

    def _commit(self) -> None:
        self._then_make_way(super()._commit)

    def _rollback(self) -> None:
        self._then_make_way(super()._rollback)

    def _close(self) -> None:
        self._then_make_way(super()._close, closing=True)

    def _then_make_way(self, step: Any, closing: bool = False) -> None:
        """Whether or not the step fails, the turn lasts only as long as the transaction."""
        try:
            step()
        finally:
            if self._has_the_turn and (closing or not self.connection.in_transaction):
                self._has_the_turn = False
                _writing.release()
