import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.urls import reverse

from backups import archive, contents, damaged, restoring, storage
from backups.terminal import as_command_error, progress_bar, summary
from shuffleup import locks

UNCHANGED = "Nothing was changed."


class Command(BaseCommand):
    help = "Restore the whole installation from FILE. Stop the server first."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument(
            "--replace",
            action="store_true",
            help="replace existing data without asking; a backup of it is kept first",
        )

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        with as_command_error("Cannot restore", UNCHANGED), archive.opened(file) as backup:
            restoring.check(backup.manifest)
            description = (
                f"{summary(backup.manifest)}, as of {backup.manifest.made_at:%Y-%m-%d %H:%M} UTC"
            )
            with (
                locks.migrations(),
                locks.unused(),
                self.keeping_existing_data(description, replace) as replaced,
                progress_bar("Restoring") as progress,
            ):
                kept = replaced if isinstance(replaced, storage.Kept) else None
                report = restoring.restore(backup, progress, kept)
        self.stdout.write(f"Restored {description}.")
        if replaced:
            storage.thin_out(storage.Reason.RESTORE)
            self.stdout.write(f"What it replaced is kept in {kept.path if kept else replaced}")
        self.print_report(report)

    def print_report(self, report: restoring.Report) -> None:
        if not report.compared:
            self.stdout.write(
                "Nothing later from the same installation is here, so passwords, links and "
                "players are as they were in the backup."
            )
        if report.still_revoked:
            counts = ", ".join(f"{label} ({n:,})" for label, n in report.still_revoked.items())
            self.stdout.write(f"Changed or revoked since the backup, and left so: {counts}.")
        if report.erased_players:
            self.stdout.write("These players had been erased, and are back. Erase them again:")
        for player in report.erased_players:
            page = reverse("directory-erase", args=[player["id"]])
            self.stdout.write(f"  {player['name']}, at {page}")
        for column, count in report.altered.items():
            self.stderr.write(
                f"In {column}, PostgreSQL could not store {count:,} of the values as they were. "
                "A character that it refuses is now U+FFFD, and text over the limit is cut short."
            )

    @contextmanager
    def keeping_existing_data(
        self, description: str, replace: bool
    ) -> Iterator[storage.Kept | Path | None]:
        """Get consent to replace any existing data, keep a copy of it, and yield that copy."""
        where = "The database in DATABASE_URL" if settings.DATABASE_URL else settings.DATA_FOLDER
        if damaged.database_is_damaged():
            self.confirm(f"{where} holds a damaged database.", description, replace)
            with damaged.set_aside() as aside:
                yield aside
        elif contents.has_data():
            self.confirm(f"{where} already holds data.", description, replace)
            with (
                as_command_error("Cannot keep a backup of the existing data", UNCHANGED),
                progress_bar("Keeping the existing data") as progress,
            ):
                kept = storage.keep(storage.Reason.RESTORE, progress)
            yield kept
        else:
            yield None

    def confirm(self, situation: str, description: str, replace: bool) -> None:
        if replace:
            return
        if not (sys.stdin and sys.stdin.isatty() and self.stdout.isatty()):
            raise CommandError(
                f"{situation} To replace it, add --replace; a copy is kept first. {UNCHANGED}"
            )
        self.stdout.write(f"{situation} A copy of it will be kept.")
        with suppress(EOFError):
            if input(f"Replace it with {description}? Type yes: ").strip().lower() == "yes":
                return
        raise CommandError(UNCHANGED)
