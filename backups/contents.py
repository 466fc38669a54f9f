"""What the database holds, found by introspection since its schema may not match the models."""

import time
from pathlib import Path

from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

# Django's and django-axes' tables, which hold only who is signed in and who has failed to. A backup
# has neither their rows nor their migrations, and a restore leaves them as they are.
EXCLUDED_APPS = {"auth", "axes", "contenttypes", "sessions"}
# The rows of these tables soon expire, or phones send them again, so a backup leaves them empty.
TRANSIENT_TABLES = {
    "accounts_guess",
    "accounts_setupcode",
    "screens_code",
    "tournaments_subscription",
}

COARSEST_FILE_TIME = 10  # seconds within which a second write might not change a file's time

MigrationKey = tuple[str, str]


def migrations() -> list[MigrationKey]:
    applied = MigrationRecorder(connection).applied_migrations()
    return sorted(key for key in applied if key[0] not in EXCLUDED_APPS)


def tables() -> list[str]:
    ours = tuple({f"{app}_" for app, _name in migrations()})
    return [name for name in connection.introspection.table_names() if name.startswith(ours)]


def has_data() -> bool:
    with connection.cursor() as cursor:
        for table in set(tables()) - TRANSIENT_TABLES:
            cursor.execute(f"SELECT 1 FROM {quoted(table)} LIMIT 1")
            if cursor.fetchone():
                return True
    return False


def write_mark() -> str:
    """A text that stays the same only while nothing is written. It is empty if nobody can tell."""
    if connection.in_atomic_block:  # its own writes would not show
        return ""
    if connection.vendor == "sqlite":
        name = connection.settings_dict["NAME"]
        files = [path.stat() for path in (Path(name), Path(f"{name}-wal")) if path.exists()]
        files = [file for file in files if file.st_size]  # even a reader creates an empty log
        if any(abs(time.time() - file.st_mtime) < COARSEST_FILE_TIME for file in files):
            return ""
        return str([(file.st_size, file.st_mtime_ns) for file in files])
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_current_snapshot()::text")
        return str(cursor.fetchone()[0])


def count(table: str) -> int:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT COUNT(*) FROM {quoted(table)}")
        return int(cursor.fetchone()[0])


def last_ids(table_names: list[str]) -> dict[str, int]:
    """The last id that each table gave out."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT name, seq FROM sqlite_sequence")
        else:
            # A sequence that was restarted, and has not been used since, has only its start.
            cursor.execute(
                "SELECT c.relname, COALESCE(pg_sequence_last_value(s.seqrelid), s.seqstart - 1)"
                " FROM pg_sequence s"
                " JOIN pg_depend d ON d.objid = s.seqrelid AND d.classid = 'pg_class'::regclass"
                " JOIN pg_class c ON c.oid = d.refobjid AND d.refclassid = 'pg_class'::regclass"
                " WHERE c.relname = ANY(%s) AND pg_table_is_visible(c.oid)",
                [table_names],
            )
        return dict(cursor.fetchall())


def quoted(name: str) -> str:
    return connection.ops.quote_name(name)
