"""Progress bars and messages for the `backup`, `restore` and `migrate` commands."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError
from django.db import Error
from django.template.defaultfilters import pluralize
from tqdm import tqdm

from backups.archive import BackupError, Manifest
from backups.saving import Progress


@contextmanager
def progress_bar(label: str, unit: str = "rows") -> Iterator[Progress]:
    """Shown only at a terminal, and only once the work has taken a second."""
    with tqdm(
        desc=label, unit=f" {unit}", unit_scale=unit == "rows", disable=None, leave=False, delay=1
    ) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield show


@contextmanager
def as_command_error(failing: str, outcome: str = "") -> Iterator[None]:
    """A bad file, disk or database ends the command with a sentence, and no traceback."""
    try:
        yield
    except BackupError as error:
        raise CommandError(f"{error} {outcome}".strip()) from error
    except KeyboardInterrupt:
        raise CommandError(f"Stopped. {outcome}".strip()) from None
    except (OSError, Error) as error:
        reason = str(getattr(error, "strerror", None) or error).rstrip(".\n")
        raise CommandError(f"{failing}: {reason}. {outcome}".strip()) from error


def summary(manifest: Manifest) -> str:
    counts = {
        noun: info.rows if (info := manifest.tables.get(f"tournaments_{noun}")) else 0
        for noun in ("tournament", "player")
    }
    return " and ".join(f"{n:,} {noun}{pluralize(n)}" for noun, n in counts.items())
