import os
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.template.defaultfilters import filesizeformat

from backups import archive, saving
from backups.terminal import as_command_error, progress_bar, summary
from shuffleup import locks


class Command(BaseCommand):
    help = "Write the whole installation to FILE. The server may be running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file",
            metavar="FILE",
            help="a new file, an earlier backup to replace, or a folder to put a dated one in; "
            f"a path that ends in {os.sep} is a folder, and is made if need be",
        )

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        with as_command_error(f"Cannot back up to {file}"):
            target = Path(file).resolve()
            if str(file).endswith(("/", os.sep)):
                _make_folder(target)
            folder = target if target.is_dir() else target.parent
            replacing = not target.is_dir() and _is_a_backup(target)
            with (
                locks.migrations(),
                progress_bar("Backing up") as progress,
                saving.draft(folder, progress) as draft,
            ):
                manifest = draft.manifest
                if not manifest.rows:
                    self.warn_of_no_data(replacing)
                if target == folder:
                    target = folder / saving.name_for(manifest.made_at)
                draft.keep_as(target)
            size = filesizeformat(target.stat().st_size).replace("\N{NO-BREAK SPACE}", " ")
        instead = ", in place of an earlier backup" if replacing else ""
        self.stdout.write(f"Backed up {summary(manifest)} to {target} ({size}){instead}.")

    def warn_of_no_data(self, replacing: bool) -> None:
        where = "The database in DATABASE_URL" if settings.DATABASE_URL else settings.DATA_FOLDER
        message = f"{where} holds no data. Are SHUFFLEUP_DATA and DATABASE_URL as for the server?"
        if replacing:
            raise CommandError(f"{message} The earlier backup was left as it is.")
        self.stderr.write(message)


def _make_folder(path: Path) -> None:
    if path.exists() and not path.is_dir():
        raise CommandError(f"{path} is a file, not a folder. Move it, or choose another name.")
    path.mkdir(mode=0o700, parents=True, exist_ok=True)


def _is_a_backup(path: Path) -> bool:
    """Whether the path holds an earlier backup. Raises if it holds anything else."""
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return False
    if path.is_file():
        with path.open("rb") as file:
            if archive.is_labelled(file):
                return True
    raise CommandError(f"{path} exists and is not a Shuffle Up backup. Choose another name.")
