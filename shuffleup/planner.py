"""What SQLite's query planner is told about our indexes.

Left alone it takes every index to narrow a search to ten rows, and so reads a whole field to find
one entry. ANALYZE would tell it of the data as it was, which an import changes in seconds. Fixed
figures for a busy house give the same plans on every machine, and a small house loses nothing.
"""

from typing import Any

from django.apps import AppConfig, apps
from django.db import connections
from django.db.models import Field

ROWS = 1_000_000
IN_ONE_EVENT = 10_000
FEW = 4
EVENT_WIDE = {"tournament_id", "flight_id", "room_id"}


def brief(app_config: AppConfig, using: str, **signal: Any) -> None:
    """After any migration, since a table that is remade loses its figures."""
    database = connections[using]
    if database.vendor != "sqlite" or app_config.label not in ("tables", "tournaments"):
        return
    with database.cursor() as cursor:
        cursor.execute("ANALYZE sqlite_master")  # makes the table of figures
        for model in apps.get_app_config(app_config.label).get_models():
            table = model._meta.db_table
            fields = {each.column: each for each in model._meta.fields}
            cursor.execute("DELETE FROM sqlite_stat1 WHERE tbl = %s", [table])
            indexes = cursor.execute("SELECT name FROM pragma_index_list(%s)", [table]).fetchall()
            for (index,) in indexes:
                columns = cursor.execute("SELECT name FROM pragma_index_info(%s)", [index])
                figures = _figures([fields.get(name) for (name,) in columns.fetchall()])
                cursor.execute(
                    "INSERT INTO sqlite_stat1 VALUES (%s, %s, %s)", [table, index, figures]
                )
        cursor.execute("ANALYZE sqlite_master")  # and reads it again


def _figures(columns: "list[Field[Any, Any] | None]") -> str:
    """The table's rows, and then those that share each further column."""
    rows = [ROWS]
    for field in columns:
        if field is None or field.column in EVENT_WIDE:
            rows.append(min(rows[-1], IN_ONE_EVENT))
        elif field.choices or field.get_internal_type() == "BooleanField":
            rows.append(max(1, rows[-1] // FEW))
        elif field.null and (field.unique or not field.is_relation) and field.column != "stint_id":
            rows.append(max(1, rows[-1] // 2))  # it is looked for as null, which most are
        else:
            rows.append(min(rows[-1], FEW))
    return " ".join(map(str, rows))
