"""The XML parts of a zipped workbook, parsed within fixed limits."""

import io
import zipfile
from collections.abc import Callable
from xml.parsers import expat

from engine.translation import gettext as _
from spreadsheets.errors import MAX_BYTES, MAX_UNZIPPED_BYTES, TooLarge

# Parsing time depends on tags, not bytes. This allows 50,000 rows of a dozen columns.
MAX_TAGS = 4_000_000
MAX_CHARACTERS = 2 * MAX_BYTES

Attributes = dict[str, str]
OnStart = Callable[[str, Attributes], None]
OnEnd = Callable[[str, str], None]


class Archive:
    def __init__(self, data: bytes) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._parts = {part.filename.lower(): part for part in self._zip.infolist()}
        self._bytes = self._tags = self._characters = 0
        self._check_size(sum(part.file_size for part in self._zip.infolist()))

    def __contains__(self, path: str) -> bool:
        return path.lower() in self._parts

    def elements(self, path: str, tag: str) -> list[Attributes]:
        """The attributes of each such element, named without their prefixes."""
        matches = []

        def start(name: str, attributes: Attributes) -> None:
            if name == tag:
                matches.append({_local(key): value for key, value in attributes.items()})

        self.walk(path, start)
        return matches

    def walk(self, path: str, start: OnStart, end: OnEnd = lambda tag, text: None) -> None:
        """Call `start` with each element's attributes, and `end` with its text."""
        text: list[str] = []

        def opened(name: str, attributes: Attributes) -> None:
            text.clear()
            start(_local(name) if ":" in name else name, attributes)

        def closed(name: str) -> None:
            end(_local(name) if ":" in name else name, "".join(text))
            text.clear()

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = _refuse_doctype
        parser.StartElementHandler = opened
        parser.CharacterDataHandler = text.append
        parser.EndElementHandler = closed
        part = self._parts[path.lower()]
        # Other methods are not used for workbooks, and zipfile unpacks them without a bound.
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile("unusual compression")
        with self._zip.open(part) as stream:
            xml = stream.read(part.file_size)  # never more than its declared size
        self._count_xml(xml)
        parser.Parse(xml, True)

    def _count_xml(self, xml: bytes) -> None:
        self._bytes += len(xml)
        self._tags += xml.count(b"<")
        self._check_size(self._bytes)
        if self._tags > MAX_TAGS:
            raise _too_full()

    def count_text(self, text: str) -> None:
        """Counts a cell's text, since a few bytes can repeat one long string in every cell."""
        self._characters += len(text)
        if self._characters > MAX_CHARACTERS:
            raise _too_full()

    @staticmethod
    def _check_size(size: int) -> None:
        if size > MAX_UNZIPPED_BYTES:
            raise TooLarge(
                _("The workbook is over {size} MB unzipped. Save the sheet as a CSV file.").format(
                    size=MAX_UNZIPPED_BYTES // 2**20
                )
            )


def _too_full() -> TooLarge:
    return TooLarge(_("The workbook holds too much. Save the sheet you need as a CSV file."))


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _refuse_doctype(*_declaration: object) -> None:
    # Entities are declared there, and they can expand without limit or name other files.
    raise expat.ExpatError("a workbook has no document type")
