"""Django's PostgreSQL backend, with a pool that recovers as soon as the database has restarted.

The pool's built-in check sleeps after each dead connection, for twice as long each time. With a
dozen dead connections, requests would still time out long after the database was back.
"""

from typing import Any

import psycopg
from django.db.backends.postgresql import base

DjangoWrapper: Any = base.DatabaseWrapper  # its stubs lack the pool


class DatabaseWrapper(DjangoWrapper):  # type: ignore[misc]
    def _configure_connection(self, connection: Any) -> bool:
        super()._configure_connection(connection)
        connection.execute("SET jit = off")  # compiling a search takes longer than running it
        # Lists sort first by `bust_order`, which is null for everyone still in. An incremental sort
        # would expect its index to have done most of the sorting.
        connection.execute("SET enable_incremental_sort = off")
        return True  # there is something to commit

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        if not self.pool:
            return connection
        try:
            self.pool.check_connection(connection)
        except psycopg.Error:
            self.pool.drain()  # the other connections are from before the restart too
            self.pool.putconn(connection)
            return super().get_new_connection(conn_params)
        return connection
