"""Writing a backup, from one snapshot that blocks no writer."""

import hashlib
import json
import os
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from datetime import datetime
from importlib.metadata import version
from pathlib import Path
from typing import IO, Any

from django.db import connection
from django.utils import timezone

from backups import archive, contents, values
from backups.archive import Manifest, TableInfo
from common.transactions import reading
from tables.records import SEALED

BATCH = 1000
DRAFT_SUFFIX = ".part"
STAMP = "%Y-%m-%d-%H%M%S"  # in UTC
# Columns with this prefix say when a clock or a TV was last seen. They change every few seconds, so
# the fingerprint ignores them.
LAST_SEEN_PREFIX = "seen_"
NO_DECK = f"{SEALED}left-out:"  # a sealed deck that no key opens

Progress = Callable[[int, int], None]  # rows done, and rows in all
Rows = Sequence[Sequence[Any]]

_encode = json.JSONEncoder(
    ensure_ascii=False, check_circular=False, separators=(",", ":"), default=values.as_json
).encode


class Draft:
    """A complete backup in a temporary file."""

    def __init__(self, path: Path, manifest: Manifest) -> None:
        self.path, self.manifest = path, manifest

    def keep_as(self, path: Path) -> None:
        self.path.replace(path)
        with suppress(OSError):  # Windows, and some drives, cannot sync a folder
            folder = os.open(path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)


def no_progress(done: int, total: int) -> None:
    pass


def write(file: IO[bytes], progress: Progress = no_progress) -> Manifest:
    """The file must be empty, and open for reading too."""
    writer = archive.Writer(file)
    with writer.zip:
        manifest = _read(writer.table, progress)
        writer.finish(manifest)
    return manifest


def fingerprint(progress: Progress = no_progress) -> str:
    """The fingerprint that a backup would have now. Nothing is written."""
    return _read(lambda table: nullcontext(), progress).fingerprint


@reading()
def _read(
    open_member: Callable[[str], AbstractContextManager[IO[bytes] | None]], progress: Progress
) -> Manifest:
    made_at, migrations, tables = timezone.now(), contents.migrations(), contents.tables()
    total = sum(contents.count(table) for table in tables if table not in contents.TRANSIENT_TABLES)
    last_ids = contents.last_ids(tables) if tables else {}
    done, infos, digest = 0, {}, hashlib.sha256(_lines(migrations))
    for table in tables:
        with open_member(table) as member, _selecting(table) as (columns, batches):
            info = infos[table] = TableInfo(columns=columns, rows=0, last_id=last_ids.get(table, 0))
            compared = [
                n for n, name in enumerate(columns) if not name.startswith(LAST_SEEN_PREFIX)
            ]
            digest.update(table.encode())
            for rows in batches:
                lines = _lines(rows)
                if member:
                    member.write(lines)
                if len(compared) < len(columns):
                    lines = _lines([[row[n] for n in compared] for row in rows])
                digest.update(lines)
                info.rows += len(rows)
                progress(done := done + len(rows), total)
    return Manifest(
        version=version("shuffleup"),
        made_at=made_at,
        migrations=migrations,
        tables=infos,
        fingerprint=digest.hexdigest(),
    )


@contextmanager
def draft(folder: Path, progress: Progress = no_progress) -> Iterator[Draft]:
    """Write a backup and sync it to disk. It is deleted afterwards unless `keep_as` is called."""
    handle, name = tempfile.mkstemp(DRAFT_SUFFIX, ".backup-", folder)  # readable only by its owner
    try:
        with open(handle, "w+b") as file:
            manifest = write(file, progress)
            _sync(handle)
        yield Draft(Path(name), manifest)
    finally:
        Path(name).unlink(missing_ok=True)


def name_for(made_at: datetime, kind: str = "backup") -> str:
    return f"{kind}-{made_at:{STAMP}}{archive.SUFFIX}"


def _sync(handle: int) -> None:
    os.fsync(handle)
    if sys.platform == "darwin":  # where `fsync` stops at the drive's cache
        import fcntl

        with suppress(OSError):  # a network drive refuses
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)


def _lines(rows: Rows) -> bytes:
    return "".join([_encode(row) + "\n" for row in rows]).encode()


@contextmanager
def _selecting(table: str) -> Iterator[tuple[list[str], Iterator[Rows]]]:
    limit = " LIMIT 0" if table in contents.TRANSIENT_TABLES else ""
    with connection.chunked_cursor() as cursor:
        cursor.execute(f"SELECT * FROM {contents.quoted(table)} ORDER BY 1{limit}")
        columns = [column[0] for column in cursor.description or ()]
        batches = _batches(cursor)
        if table == "tables_hand":
            batches = (_without_live_decks(rows, columns) for rows in batches)
        elif table == "tables_dealtin":
            choice = columns.index("checks_or_folds_on")
            batches = (_without_choices(rows, choice) for rows in batches)
        yield columns, batches


def _batches(cursor: Any) -> Iterator[Rows]:
    """Rows with binary values come one at a time, since each can be several megabytes."""
    size = 1
    while rows := cursor.fetchmany(size):
        yield rows
        size = 1 if any(isinstance(value, bytes | memoryview) for value in rows[0]) else BATCH


def _without_live_decks(rows: Rows, columns: list[str]) -> Rows:
    """Leave out the decks of hands in play. A restore voids them, as their cards may be known."""
    deck, settled_at = columns.index("deck"), columns.index("settled_at")
    return [
        [*row[:deck], NO_DECK, *row[deck + 1 :]] if row[deck] and row[settled_at] is None else row
        for row in rows
    ]


def _without_choices(rows: Rows, choice: int) -> Rows:
    """Who has chosen to check or fold is a secret while the hand lasts, and no use after it."""
    return [[*row[:choice], None, *row[choice + 1 :]] for row in rows]
