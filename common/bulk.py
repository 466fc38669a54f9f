"""Writing many rows much faster than the ORM does. Values must be plain, never expressions."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.models import BooleanField, CharField, Field, ForeignKey, IntegerField, Model

Row = TypeVar("Row", bound=Model)
Value = TypeVar("Value")
NEEDS_NO_CONVERSION = (BooleanField, CharField, ForeignKey, IntegerField)
ROWS_A_STATEMENT = 500
VALUES_A_QUERY = 5000


def update(model: type[Row], rows: Sequence[Row], fields: Sequence[str]) -> None:
    """Like `bulk_update`, which is far slower because it builds a CASE branch for each row."""
    set_values(model, fields, _values(rows, _columns(model, [*fields, "id"])))


def set_values(model: type[Model], fields: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Update rows that are given as tuples: the values of `fields`, and then the row's id."""
    columns = _columns(model, fields)
    assigned = ", ".join(f"{_quoted(column.column)} = %s" for column in columns)
    if values := _prepared(columns, rows):
        with connection.cursor() as cursor:
            table = _quoted(model._meta.db_table)
            cursor.executemany(f"UPDATE {table} SET {assigned} WHERE id = %s", values)
    _refresh_statistics(model, len(values))


def insert(model: type[Row], rows: Sequence[Row]) -> None:
    """Like `bulk_create`. Any related object must have been saved before it was assigned."""
    columns = [column for column in model._meta.fields if not column.primary_key]
    ids = insert_values(model, [column.name for column in columns], _values(rows, columns))
    for row, pk in zip(rows, ids, strict=True):
        row.pk, row._state.adding, row._state.db = pk, False, DEFAULT_DB_ALIAS


def insert_values(
    model: type[Model], fields: Sequence[str], rows: Iterable[Sequence[Any]]
) -> list[int]:
    """Insert rows that are given as tuples of the values of `fields`, and return their ids."""
    columns, ids = _columns(model, fields), []
    values, slots = _prepared(columns, rows), f"({', '.join(['%s'] * len(columns))})"
    _refresh_statistics(model, len(values))
    if len(values) > ROWS_A_STATEMENT and connection.vendor == "postgresql":
        return _copy(model, columns, values)
    into = f"{_quoted(model._meta.db_table)} ({', '.join(_quoted(c.column) for c in columns)})"
    for start in range(0, len(values), ROWS_A_STATEMENT):
        batch = values[start : start + ROWS_A_STATEMENT]
        with connection.cursor() as cursor:
            sql = f"INSERT INTO {into} VALUES {', '.join([slots] * len(batch))} RETURNING id"
            cursor.execute(sql, list(chain.from_iterable(batch)))
            ids += [pk for (pk,) in cursor.fetchall()]
    return sorted(ids)  # ids rise in the rows' order, but SQLite may return them in any order


def batches(values: Iterable[Value]) -> Iterator[list[Value]]:
    """Split a long list, such as a roster, to stay within SQLite's limit on query parameters."""
    rest = iter(values)
    while batch := list(islice(rest, VALUES_A_QUERY)):
        yield batch


def _copy(
    model: type[Model], columns: "Sequence[Field[Any, Any]]", values: Sequence[Sequence[Any]]
) -> list[int]:
    """Insert with PostgreSQL's COPY, because psycopg is slow to fill thousands of placeholders.

    COPY returns no ids, so they are taken from the table's sequence first.
    """
    table, names = _quoted(model._meta.db_table), ", ".join(_quoted(c.column) for c in columns)
    with connection.cursor() as cursor, connection.wrap_database_errors:
        cursor.execute("SELECT pg_get_serial_sequence(%s, 'id')", [table])
        numbers = [cursor.fetchone()[0], len(values)]
        cursor.execute("SELECT nextval(%s) FROM generate_series(1, %s) ORDER BY 1", numbers)
        ids = [pk for (pk,) in cursor.fetchall()]
        with cursor.copy(f"COPY {table} (id, {names}) FROM STDIN") as copy:
            for pk, row in zip(ids, values, strict=True):
                copy.write_row([pk, *row])
    return ids


def _refresh_statistics(model: type[Model], written: int) -> None:
    """Have PostgreSQL analyse the table after a large write.

    Otherwise it plans queries for the table's old size until autovacuum runs, and they can take
    seconds.
    """

    def analyse() -> None:
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE (SKIP_LOCKED) {_quoted(model._meta.db_table)}")

    if written > ROWS_A_STATEMENT and connection.vendor == "postgresql":
        transaction.on_commit(analyse, robust=True)


def _columns(model: type[Model], names: Sequence[str]) -> "list[Field[Any, Any]]":
    by_name = {column.name: column for column in model._meta.fields}
    return [by_name[name] for name in names]


def _values(rows: Sequence[Model], columns: "Sequence[Field[Any, Any]]") -> list[list[Any]]:
    attributes = [column.attname for column in columns]
    return [[getattr(row, name) for name in attributes] for row in rows]


def _prepared(
    columns: "Sequence[Field[Any, Any]]", rows: Iterable[Sequence[Any]]
) -> list[list[Any]]:
    database = connections[DEFAULT_DB_ALIAS]  # `connection` would look it up for every value
    values = [list(row) for row in rows]
    for index, column in enumerate(columns):
        if not isinstance(column, NEEDS_NO_CONVERSION):
            for row in values:
                row[index] = column.get_db_prep_save(row[index], database)
    return values


def _quoted(name: str | None) -> str:
    return connection.ops.quote_name(name or "")
