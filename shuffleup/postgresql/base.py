"""Django's PostgreSQL backend, with a pool that is whole again straight after a restart.

The pool's own check sleeps after each dead connection, for twice as long each time. With a dozen
of them, requests would time out long after the database was back.
"""

from typing import Any

import psycopg
from django.db.backends.postgresql import base

Stock: Any = base.DatabaseWrapper  # its stubs lack the pool


class DatabaseWrapper(Stock):  # type: ignore[misc]
    def _configure_connection(self, connection: Any) -> bool:
        super()._configure_connection(connection)
        connection.execute("SET jit = off")  # compiling a search takes longer than running it
        # Lists begin by `bust_order`, which is null for everyone still in, so nothing is presorted.
        connection.execute("SET enable_incremental_sort = off")
        return True  # there is something to commit

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        if not self.pool:
            return connection
        try:
            self.pool.check_connection(connection)
        except psycopg.Error:
            self.pool.drain()  # the rest are as old
            self.pool.putconn(connection)
            return super().get_new_connection(conn_params)
        return connection
