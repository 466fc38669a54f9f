from contextlib import ExitStack
from typing import Any

from django.core.management import CommandError, CommandParser, call_command
from django.core.management.commands import migrate
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from backups import contents, damaged, derived, storage
from backups.terminal import as_command_error, progress_bar
from shuffleup import locks


class Command(migrate.Command):
    """Django's `migrate`, which also takes a backup first and refuses a data folder in use."""

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--no-backup", action="store_true", help="Take no backup first.")

    def handle(self, *args: Any, **options: Any) -> None:
        self.backup_is_due = not options["no_backup"]
        with locks.migrations(), ExitStack() as stack:
            if connection.vendor == "sqlite":
                stack.enter_context(locks.data_folder())
            with progress_bar("Upgrading", "steps") as self.progress:
                self.steps_done, self.steps = 0, len(_unapplied())
                super().handle(*args, **options)
            if not _unapplied():
                derived.fill_in()

    def migration_progress_callback(self, action: str, *args: Any, **kwargs: Any) -> None:
        if self.backup_is_due and action in ("apply_start", "unapply_start"):
            self.backup_is_due = False
            if contents.has_data():
                self.back_up()
        if action == "apply_success":
            self.steps_done += 1
            self.progress(self.steps_done, self.steps)
        super().migration_progress_callback(action, *args, **kwargs)

    def back_up(self) -> None:
        outcome = "Nothing was changed. To upgrade without one, run: shuffleup migrate --no-backup"
        with (
            as_command_error("Cannot take a backup before upgrading the database", outcome),
            progress_bar("Backing up") as progress,
        ):
            kept = storage.keep(storage.Reason.MIGRATION, progress)
        storage.thin_out(storage.Reason.MIGRATION)
        # Not to standard output, where `token` prints a token and nothing else.
        self.stderr.write(f"Upgrading the database. It was backed up to {kept.path}", str)


def migrate_if_needed() -> None:
    """Safe beside a running server, unless that server is an older version."""
    with locks.migrations():
        try:
            if not (is_behind := bool(_unapplied())):
                derived.fill_in()
        except DatabaseError as error:
            if damaged.caused(error):
                raise CommandError(_how_to_recover()) from error
            raise
        if is_behind:
            call_command("migrate", verbosity=0, interactive=False)


def _unapplied() -> list[Any]:
    executor = MigrationExecutor(connection)
    return executor.migration_plan(executor.loader.graph.leaf_nodes())


def _how_to_recover() -> str:
    message = f"The database {connection.settings_dict['NAME']} is damaged."
    if kept := storage.kept():
        return (
            f'{message} To go back to the latest backup, run: shuffleup restore "{kept[-1].path}"'
        )
    return f"{message} To go back to a backup, run: shuffleup restore FILE"
