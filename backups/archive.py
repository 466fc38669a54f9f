"""The backup file: a zip with a member for each table. The zip's comment holds its checksum."""

import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import IO, Any

import pydantic
from pydantic import AwareDatetime, BaseModel, Field

FORMAT = 1
SUFFIX = ".shuffleup"

# The first member's name is at a fixed offset, so even a truncated file is recognised as a backup.
LABEL = "shuffleup-backup"
LABEL_AT = 30
MANIFEST = "manifest.json"
SEAL = b"Shuffle Up backup, SHA-256 "  # the zip's comment is this, and then the checksum
DIGITS = 64  # in the checksum

MB = 1024 * 1024
LONGEST_MANIFEST = MB
LONGEST_ROW = 64 * MB  # several times the largest upload
# A file is refused if it unpacks to more than this size and more than this multiple of its own
# size. A real backup unpacks to about ten times its size.
ALWAYS_UNPACKS, MOST_GROWTH = 256 * MB, 200


class BackupError(Exception):
    """Its message is written for the user."""


class Damaged(BackupError):
    def __init__(self, how: str) -> None:
        super().__init__(f"The backup is damaged: {how}.")


class TooNew(BackupError):
    def __init__(self, made_by: str = "") -> None:
        named = "" if made_by in ("", version("shuffleup")) else f" ({made_by})"
        super().__init__(
            f"The backup was made by a newer version of Shuffle Up{named}. Upgrade this one first."
        )


class TableInfo(BaseModel):
    """The manifest's description of one table."""

    columns: list[str]
    rows: int = Field(ge=0)
    # The last id given out. Its row may have been deleted, while the log still refers to it.
    last_id: int = Field(ge=0, lt=2**63 - 1)


class Manifest(BaseModel):
    version: str
    made_at: AwareDatetime
    migrations: list[tuple[str, str]]
    tables: dict[str, TableInfo]
    fingerprint: str  # the same for two backups if nothing has changed between them

    @property
    def rows(self) -> int:
        return sum(info.rows for info in self.tables.values())


class Writer:
    def __init__(self, file: IO[bytes]) -> None:
        self.file = file
        self.zip = zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3)
        self.zip.writestr(LABEL, str(FORMAT), zipfile.ZIP_STORED)

    def table(self, name: str) -> IO[bytes]:
        """Open a table's member. Write each row to it as a JSON array on its own line."""
        return self.zip.open(_member(name), "w", force_zip64=True)

    def finish(self, manifest: Manifest) -> None:
        self.zip.writestr(MANIFEST, manifest.model_dump_json(indent=1))
        self.zip.comment = SEAL + b"0" * DIGITS
        self.zip.close()
        self.file.write(_checksum(self.file))
        self.file.flush()


class Reader:
    """Checks the whole file before it gives out any of it."""

    def __init__(self, file: IO[bytes]) -> None:
        _check_seal(file)
        with _unpacking():
            self.zip = zipfile.ZipFile(file)
            self._check_sizes(file.seek(0, io.SEEK_END))
            if int(self.zip.read(LABEL)) > FORMAT:
                raise TooNew
            self.manifest = Manifest.model_validate_json(self.zip.read(MANIFEST))

    def rows(self, table: str) -> Iterator[list[Any]]:
        info, count = self.manifest.tables[table], 0
        with _unpacking(), io.BufferedReader(self.zip.open(_member(table))) as lines:  # type: ignore[type-var]
            while line := lines.readline(LONGEST_ROW):
                row, count = json.loads(line.decode()), count + 1
                if not isinstance(row, list) or len(row) != len(info.columns):
                    raise Damaged(f"row {count} of {table} does not fit its columns")
                yield row
        if count != info.rows:
            raise Damaged(f"{table} should have {info.rows} rows, and has {count}")

    def records(self, table: str) -> Iterator[dict[str, Any]]:
        """The table's rows as dictionaries. There are none if the backup predates the table."""
        if info := self.manifest.tables.get(table):
            for row in self.rows(table):
                yield dict(zip(info.columns, row, strict=True))

    def _check_sizes(self, packed: int) -> None:
        """The declared sizes can be trusted, since `zipfile` reads no further than they say."""
        members = self.zip.infolist()
        if any(m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members):
            raise Damaged("it is packed in an unknown way")
        too_much = sum(m.file_size for m in members) > max(ALWAYS_UNPACKS, MOST_GROWTH * packed)
        if too_much or any(
            self.zip.getinfo(name).file_size > LONGEST_MANIFEST for name in (LABEL, MANIFEST)
        ):
            raise Damaged("it would unpack to far more than any backup of its size")


@contextmanager
def opened(path: Path) -> Iterator[Reader]:
    if not path.is_file():
        raise BackupError(f"{path} is not a file." if path.exists() else f"There is no {path}.")
    try:
        file = path.open("rb")
    except OSError as error:
        raise BackupError(f"Cannot read {path}: {error.strerror}.") from error
    with file:
        yield Reader(file)


def is_labelled(file: IO[bytes]) -> bool:
    file.seek(LABEL_AT)
    return file.read(len(LABEL)) == LABEL.encode()


def _check_seal(file: IO[bytes]) -> None:
    size = file.seek(0, io.SEEK_END)
    if not size:
        raise BackupError("The file is empty, so it is not a Shuffle Up backup.")
    file.seek(max(0, size - len(SEAL) - DIGITS))
    ending = file.read()
    if not ending.startswith(SEAL):
        if is_labelled(file):
            raise Damaged("its end is missing, as when a copy or a download is cut short")
        raise BackupError("The file is not a Shuffle Up backup.")
    if _checksum(file) != ending.removeprefix(SEAL):
        raise Damaged("it does not match its checksum")


def _checksum(file: IO[bytes]) -> bytes:
    """Hash the file up to the checksum's digits, and leave its position there."""
    digest, left = hashlib.sha256(), file.seek(0, io.SEEK_END) - DIGITS
    file.seek(0)
    while left > 0 and (block := file.read(min(left, MB))):
        digest.update(block)
        left -= len(block)
    return digest.hexdigest().encode()


def _member(table: str) -> str:
    return f"tables/{table}.jsonl"


@contextmanager
def _unpacking() -> Iterator[None]:
    try:
        yield
    except KeyError as error:
        raise Damaged("a part of it is missing") from error
    except pydantic.ValidationError as error:
        raise Damaged("its list of contents cannot be read") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError) as error:
        raise Damaged("a part of it cannot be read") from error
