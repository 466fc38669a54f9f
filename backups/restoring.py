"""Replacing whatever the database holds with a backup, in one transaction."""

from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any

from django.apps import apps as installed
from django.core.management.color import no_style
from django.core.management.sql import emit_post_migrate_signal
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.migrations.state import ProjectState
from django.db.models import Model
from django.utils import timezone

from backups import contents, derived, values
from backups.archive import Damaged, Manifest, Reader, TooNew
from backups.contents import MigrationKey, quoted
from backups.credentials import Row
from backups.revocations import Revocations, later_backups
from backups.saving import BATCH, Progress, no_progress
from backups.storage import Kept
from tables.models import Table
from tables.play import LiveTable
from tables.records import SEALED
from tournaments.models import Tournament
from tournaments.models.tournament import new_epoch


@dataclass(frozen=True, slots=True)
class Report:
    altered: Counter[str]  # values that PostgreSQL could not take as they were, by column
    compared: bool  # whether there was later data from this installation to check for revocations
    still_revoked: Counter[str]  # counts of rows, by `Credential.label`
    erased_players: list[Row]  # players erased since the backup, whom it has brought back


def check(manifest: Manifest) -> None:
    """Refuse a backup that this version cannot open, without touching the database."""
    if not set(manifest.migrations) <= set(MigrationLoader(None).disk_migrations):
        raise TooNew(manifest.version)


def restore(
    backup: Reader, progress: Progress = no_progress, replaced: Kept | None = None
) -> Report:
    """Create the tables with the backup's schema, fill them, and migrate to the current schema.

    `replaced` is a backup of what the database holds now.
    """
    check(backup.manifest)
    with _all_or_nothing(), ExitStack() as files:
        if contents.migrations() != backup.manifest.migrations:
            _drop_tables()
        upgrade = _Upgrade(backup.manifest.migrations)
        models = upgrade.to_the_backup()
        _empty_tables()
        altered = _fill(backup, models, progress)
        upgrade.to_this_version()
        # Revocations come after filling the tables, which has checked the columns and values.
        later = files.enter_context(later_backups(backup, replaced))
        revocations = Revocations(backup, later)
        compared = any(replaced or other.manifest != backup.manifest for other in later)
        report = Report(altered, compared, revocations.apply(), revocations.erased_players())
        void_dealt_hands()
        # Versions have gone back. Without a new epoch, open screens would ignore them as old.
        for pk in Tournament.objects.values_list("pk", flat=True):
            Tournament.objects.filter(pk=pk).update(epoch=new_epoch())
    derived.fill_in()
    return report


def void_dealt_hands() -> None:
    """Call off the dealt hands that were in play. The worker then settles them and deals again."""
    for table in Table.objects.filter(hand__deck__startswith=SEALED).select_related("room", "hand"):
        live = LiveTable(table, timezone.now())
        live.call_off(by="app")
        live.save()


@contextmanager
def _all_or_nothing() -> Iterator[None]:
    # SQLite alters a table only with foreign keys off, which cannot be done inside a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield


def _drop_tables() -> None:
    _check_deferred_constraints()
    with connection.cursor() as cursor:
        for table in contents.tables():
            cursor.execute(connection.SchemaEditorClass.sql_delete_table % {"table": quoted(table)})
    if (recorder := MigrationRecorder(connection)).has_table():
        recorder.migration_qs.exclude(app__in=contents.EXCLUDED_APPS).delete()


def _empty_tables() -> None:
    """Even tables that were just created need this, since a migration may have added rows."""
    _check_deferred_constraints()
    with connection.cursor() as cursor:
        for statement in connection.ops.sql_flush(no_style(), contents.tables()):
            cursor.execute(statement)


def _check_deferred_constraints(*unused: object) -> None:
    """PostgreSQL alters no table whose deferred constraints have yet to be checked."""
    if connection.vendor == "postgresql":
        connection.check_constraints()


class _Upgrade:
    """The unapplied migrations, split into those that the backup had and those that are newer."""

    def __init__(self, had: list[MigrationKey]) -> None:
        self.executor = MigrationExecutor(connection, progress_callback=_check_deferred_constraints)
        graph = self.executor.loader.graph
        needed = {key for node in had if node in graph.nodes for key in graph.forwards_plan(node)}
        plan = self.executor.migration_plan(graph.leaf_nodes())
        self.before = [step for step in plan if (step[0].app_label, step[0].name) in needed]
        self.after = [step for step in plan if step not in self.before]
        self.state: ProjectState | None = None

    def to_the_backup(self) -> dict[str, type[Model]]:
        """Migrate to the backup's schema, and return the models of that schema by table."""
        registry: Any = installed
        if self.before or self.after:
            self.state = self.executor.migrate(None, self.before)
            registry = self.state.apps
        return {
            model._meta.db_table: model
            for model in registry.get_models(include_auto_created=True)
            if model._meta.app_label not in contents.EXCLUDED_APPS and not model._meta.proxy
        }

    def to_this_version(self) -> None:
        if self.after:
            self.executor.migrate(None, self.after, self.state)
        emit_post_migrate_signal(0, False, connection.alias)  # as `migrate` does


def _fill(backup: Reader, models: dict[str, type[Model]], progress: Progress) -> Counter[str]:
    manifest, done = backup.manifest, 0
    altered: Counter[str] = Counter()
    if unexpected := set(models) ^ set(manifest.tables):
        raise Damaged(f"its tables are not those of its version ({min(unexpected)})")

    def counted(rows: Iterator[list[Any]]) -> Iterator[list[Any]]:
        nonlocal done
        for row in rows:
            yield row
            if (done := done + 1) % BATCH == 0:
                progress(done, manifest.rows)

    try:
        for table, info in manifest.tables.items():
            if info.rows:
                _insert(table, info.columns, counted(_rows(backup, models[table], altered)))
            _restart_ids(models[table], info.last_id)
        connection.check_constraints()
    except (DataError, IntegrityError, OverflowError, UnicodeError) as error:
        reason = "; ".join(str(error).splitlines()).rstrip(".")
        raise Damaged(f"this database refuses its rows ({reason[:400]})") from error
    return altered


def _rows(backup: Reader, model: type[Model], altered: Counter[str]) -> Iterator[list[Any]]:
    table = model._meta.db_table
    fields = {str(field.column): field for field in model._meta.local_concrete_fields}
    columns = backup.manifest.tables[table].columns
    if sorted(columns) != sorted(fields):
        raise Damaged(f"the columns of {table} are not those of its version")
    readers = [values.reader(fields[column], altered) for column in columns]
    for number, row in enumerate(backup.rows(table), 1):
        try:
            row = [v if v is None else read(v) for read, v in zip(readers, row, strict=True)]
        except (TypeError, ValueError, ArithmeticError) as error:
            raise Damaged(f"row {number} of {table} has a value of the wrong kind") from error
        yield row


def _insert(table: str, columns: list[str], rows: Iterator[list[Any]]) -> None:
    target = f"{quoted(table)} ({', '.join(map(quoted, columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "sqlite":
            marks = ", ".join(["%s"] * len(columns))
            cursor.executemany(f"INSERT INTO {target} VALUES ({marks})", rows)  # type: ignore[arg-type]
            return
        with cursor.copy(f"COPY {target} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)
        if cursor.rowcount > BATCH:  # otherwise the first queries are planned for an empty table
            cursor.execute(f"ANALYZE {quoted(table)}")


def _restart_ids(model: type[Model], last_id: int) -> None:
    """Make new ids follow `last_id`. None may be reused, since the log refers to deleted rows."""
    if not (auto := model._meta.auto_field):
        return
    table, column = model._meta.db_table, quoted(str(auto.column))
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT MAX({column}) FROM {quoted(table)}")
        last = max(last_id, cursor.fetchone()[0] or 0)
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        else:  # unlike `setval`, this is rolled back with the rest
            cursor.execute("SELECT pg_get_serial_sequence(%s, %s)", [quoted(table), auto.column])
            cursor.execute(f"ALTER SEQUENCE {cursor.fetchone()[0]} START {last + 1} RESTART")
