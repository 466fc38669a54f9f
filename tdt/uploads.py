"""The nights in an upload, which is one .tdt file or a zip of them."""

import io
import zipfile
import zlib
from pathlib import PurePosixPath

from engine.translation import gettext as _
from live.priority import give_way
from spreadsheets.errors import MAX_BYTES, TooLarge, Unreadable
from spreadsheets.rows import tidy
from tdt import contents
from tdt.nights import Night, night_of

ZIP_MB, UNZIPPED_MB, MOST_FILES = 25, 250, 2000
LIMITS = {r"/tdt/read|/api/v1/tdt/imports(/preview)?": ZIP_MB}  # on the size of a request


def nights_in(data: bytes, name: str = "") -> list[Night]:
    """A file that cannot be read is a night that says why, so that it spoils no other."""
    if not data.startswith(b"PK"):
        return [_night(name, data)]
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return [_night(part.filename, _unpack(archive, part)) for part in _files_in(archive)]
    except Unreadable:
        raise
    except (zipfile.BadZipFile, zlib.error, ValueError, OSError, EOFError, RuntimeError) as error:
        message = _("The zip is damaged or has a password. Choose the files themselves.")
        raise Unreadable(message) from error


def _files_in(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    files = [
        part
        for part in archive.infolist()
        if part.filename.lower().endswith(".tdt") and "__MACOSX/" not in part.filename
    ]
    if not files:
        raise Unreadable(_("The zip has no .tdt files in it."))
    if len(files) > MOST_FILES or sum(part.file_size for part in files) > UNZIPPED_MB * 2**20:
        message = _("A zip can hold {files:,} files and {size} MB. Split it into smaller ones.")
        raise TooLarge(message.format(files=MOST_FILES, size=UNZIPPED_MB))
    return files


def _unpack(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile  # zipfile unpacks other methods without a bound
    with archive.open(part) as stream:
        return stream.read(MAX_BYTES + 1)


def _night(path: str, data: bytes) -> Night:
    give_way()
    file = tidy(PurePosixPath(path).name)[:200]
    try:
        return night_of(contents.read(data), file)
    except Unreadable as fault:
        return Night(file=file, unreadable=str(fault))
