"""Keeping the statistics of SQLite's query planner up to date, which SQLite never does by itself.

Without them it expects every index to narrow a search to ten rows, and so reads a tournament's
whole field to find one entry.
"""

import sqlite3

ROWS_BETWEEN_ANALYSES = 1000
# Reading this many rows of each index takes a few milliseconds, whatever the database's size.
SAMPLE_ROWS = 1000


def analyse(connection: sqlite3.Connection) -> None:
    """Replace all the statistics. Call this inside a transaction that writes."""
    connection.execute("ANALYZE sqlite_master")  # creates sqlite_stat1, if it is missing
    before = _magnitudes(connection)
    connection.execute("DELETE FROM sqlite_stat1")
    connection.execute(f"PRAGMA analysis_limit = {SAMPLE_ROWS}")
    for table in _large_tables(connection):
        connection.execute(f'ANALYZE "{table}"')
    connection.execute("ANALYZE sqlite_master")  # makes this connection forget the deleted rows
    if _magnitudes(connection) != before:
        # Other connections read the statistics again only when the schema has changed.
        connection.execute("CREATE VIEW new_statistics AS SELECT 1")
        connection.execute("DROP VIEW new_statistics")


def _large_tables(connection: sqlite3.Connection) -> list[str]:
    """Small tables are safer with no statistics.

    If SQLite knows that a table has five rows, it scans that table once for each row of a join.
    That takes seconds when a draw has just added a thousand more.
    """
    tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    return [
        table
        for (table,) in tables
        if connection.execute(f'SELECT 1 FROM "{table}" LIMIT 1 OFFSET {SAMPLE_ROWS}').fetchall()
    ]


def _magnitudes(connection: sqlite3.Connection) -> set[tuple[str, int]]:
    """Each index with its recorded number of rows, as a power of two."""
    recorded = connection.execute("SELECT idx, CAST(stat AS INTEGER) FROM sqlite_stat1")
    return {(index, rows.bit_length()) for index, rows in recorded}
