"""XLSX to rows, with each cell written much as the spreadsheet shows it.

The sheets are streamed rather than loaded with openpyxl, which is several times slower and cannot
be stopped while it builds a bloated style sheet or pads out a sheet's empty cells.
"""

import posixpath
import re
import zlib
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from functools import partial
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile

from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils.cell import column_index_from_string

from engine.translation import gettext as _
from spreadsheets.archive import Archive, Attributes
from spreadsheets.errors import MAX_FILE_ROWS, Unreadable
from spreadsheets.rows import MAX_CELL, Table, tidy

Format = Callable[[float], str]

_DAMAGE = (
    ArithmeticError,
    BadZipFile,
    EOFError,
    ExpatError,
    LookupError,
    OSError,
    RuntimeError,  # zipfile's word for a password, or a feature it lacks
    ValueError,
    zlib.error,
)
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_LITERALS = re.compile(r'"[^"]*"|\\.|\[(?![hms]+\])[^]]*\]')
_MERGED_DOWN = re.compile(r"([A-Z]{1,3})(\d+):\1(\d+)")
_TRUE = ("1", "true")
_DAY_ZERO, _MAC_DAY_ZERO = date(1899, 12, 30), date(1904, 1, 1)


def read_workbook(data: bytes) -> list[Table]:
    """The sheets that are not hidden, in order."""
    try:
        return _read_sheets(Archive(data))
    except Unreadable:
        raise
    except _DAMAGE as error:
        raise Unreadable(
            _("The workbook is damaged. Open it and save it again as XLSX or CSV.")
        ) from error


def _read_sheets(archive: Archive) -> list[Table]:
    book = _find_book(archive)
    folder, name = posixpath.split(book)
    links = archive.elements(posixpath.join(folder, "_rels", f"{name}.rels"), "Relationship")
    paths = {link["Id"]: _resolve(folder, link["Target"]) for link in links}
    kinds = {posixpath.basename(link["Type"]): paths[link["Id"]] for link in links}
    strings = _read_strings(archive, kinds.get("sharedStrings", ""))
    on_a_mac = any(tag.get("date1904") in _TRUE for tag in archive.elements(book, "workbookPr"))
    day_zero = _MAC_DAY_ZERO if on_a_mac else _DAY_ZERO
    formats = _read_formats(archive, kinds.get("styles", ""), day_zero)
    tables = []
    for sheet in archive.elements(book, "sheet"):
        # Each part is read once, however many sheets point to it.
        if sheet.get("state", "visible") == "visible" and (path := paths.pop(sheet["id"], "")):
            table = Table(title=tidy(sheet.get("name", "")))
            reader = _SheetReader(archive, table, strings, formats)
            archive.walk(path, reader.start, reader.end)
            tables.append(reader.finish())
    return tables


def _find_book(archive: Archive) -> str:
    links = archive.elements("_rels/.rels", "Relationship") if "_rels/.rels" in archive else []
    for link in links:
        path = _resolve("", link["Target"])
        if link["Type"].endswith("/officeDocument") and re.fullmatch(r"(?i)xl/.*\.xml", path):
            return path
    if "content.xml" in archive:
        raise Unreadable(_("This is an OpenDocument (ODS) file. Save it as XLSX or CSV."))
    raise Unreadable(_("This is not an XLSX workbook. Save it as XLSX or CSV, or paste the text."))


def _resolve(folder: str, target: str) -> str:
    return posixpath.normpath(posixpath.join(folder, target)).lstrip("/")


class _RichText:
    """Joins the differently styled runs of a string, without its pronunciation guides."""

    def __init__(self) -> None:
        self._runs: list[str] = []

    def end(self, tag: str, text: str) -> None:
        if tag == "t":
            self._runs.append(text)
        elif tag == "rPh":
            del self._runs[-1:]

    def take(self) -> str:
        text, self._runs = "".join(self._runs), []
        return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text.strip()[: 2 * MAX_CELL])


def _read_strings(archive: Archive, path: str) -> list[str]:
    strings: list[str] = []
    rich = _RichText()

    def end(tag: str, text: str) -> None:
        if tag == "si":
            strings.append(tidy(rich.take()))
        else:
            rich.end(tag, text)

    if path in archive:
        archive.walk(path, lambda tag, attributes: None, end)
    return strings


def _read_formats(archive: Archive, path: str, day_zero: date) -> dict[str, Format]:
    """How to show a number, for each cell style."""
    known = {str(number): _format_for(code, day_zero) for number, code in BUILTIN_FORMATS.items()}
    formats: dict[str, Format] = {}
    section = ""

    def start(tag: str, attributes: Attributes) -> None:
        nonlocal section
        if tag in ("numFmts", "cellStyleXfs", "cellXfs", "dxfs"):
            section = tag
        elif (section, tag) == ("numFmts", "numFmt"):
            known[attributes["numFmtId"]] = _format_for(attributes["formatCode"], day_zero)
        elif (section, tag) == ("cellXfs", "xf"):
            formats[str(len(formats))] = known.get(attributes.get("numFmtId", ""), _as_number)

    if path in archive:
        archive.walk(path, start)
    return formats


def _format_for(code: str, day_zero: date) -> Format:
    code = _LITERALS.sub("", code[:100].lower())
    if re.fullmatch("00+", code):
        return lambda value: _as_number(value).zfill(len(code))  # a member number like 0042
    if "h" in code or "s" in code or "[m" in code:
        return partial(_as_time, with_seconds="s" in code or "h" not in code)
    return partial(_as_date, day_zero) if "d" in code or "y" in code else _as_number


def _as_number(value: float) -> str:
    value = round(value, 6)  # what a formula leaves over, as in 299.99999999999994
    # Never three decimals, which would pass for a thousands separator.
    return str(int(value)) if value.is_integer() else re.sub(r"(\.\d{3})$", r"\g<1>0", str(value))


def _as_time(days: float, *, with_seconds: bool) -> str:
    minutes, seconds = divmod(round(days * 24 * 60 * 60), 60)
    shown = f"{minutes // 60}:{minutes % 60:02}"
    return f"{shown}:{seconds:02}" if with_seconds or seconds else shown


def _as_date(day_zero: date, days: float) -> str:
    try:
        return (day_zero + timedelta(days)).isoformat()
    except OverflowError:
        return _as_number(days)


class _SheetReader:
    def __init__(
        self, archive: Archive, table: Table, strings: Sequence[str], formats: dict[str, Format]
    ) -> None:
        self._archive = archive
        self._table, self._strings, self._formats = table, strings, formats
        self._number, self._column, self._hidden = 0, -1, False
        self._cells: dict[int, str] = {}
        self._cell: Attributes = {}
        self._value = self._formula = ""
        self._rich = _RichText()
        self._merged: list[str] = []

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "c":
            letters = attributes.get("r", "").rstrip("0123456789")
            self._column = column_index_from_string(letters) - 1 if letters else self._column + 1
            self._cell, self._value, self._formula = attributes, "", ""
        elif tag == "row":
            self._number = int(float(attributes.get("r", self._number + 1)))
            self._column, self._hidden = -1, attributes.get("hidden") in _TRUE
        elif tag == "mergeCell":
            self._merged.append(attributes.get("ref", ""))

    def end(self, tag: str, text: str) -> None:
        if tag == "v":
            self._value = text
        elif tag == "c":
            if shown := self._shown():
                self._archive.count_text(shown)
                self._cells[self._column] = shown
        elif tag == "is":
            self._value = self._rich.take()
        elif tag == "f":
            self._formula = f"={text}"
        elif tag == "row" and self._cells:
            self._table.add(self._number, self._cells)
            self._cells = {}
            if self._hidden:
                self._table.warnings.add(_("Row {row} is hidden, but was read."), row=self._number)
        else:
            self._rich.end(tag, text)

    def _shown(self) -> str:
        kind = self._cell.get("t", "n")
        if not self._value:
            if not self._formula or kind == "str":
                return ""
            self._table.warnings.add(
                _("Row {row} has a formula with no result. Open the workbook and save it again."),
                row=self._number,
            )
            return self._formula
        if kind == "s":
            return self._strings[int(self._value)]
        if kind == "b":
            return "FALSE" if self._value == "0" else "TRUE"
        if kind == "n":
            return self._formats.get(self._cell.get("s", "0"), _as_number)(float(self._value))
        return self._value

    def finish(self) -> Table:
        """An ante or a length merged down a column holds for every row beside it."""
        cells = {row.number: row.cells for row in self._table.rows}
        budget = MAX_FILE_ROWS
        for merge in filter(None, map(_MERGED_DOWN.fullmatch, self._merged)):
            column, top = column_index_from_string(merge[1]) - 1, int(merge[2])
            value = cells.get(top, {}).get(column, "")
            if value[:1].isdigit() and len(value) < 20:
                below = range(top + 1, int(merge[3]) + 1)[:budget]
                budget -= len(below)
                for number in filter(cells.__contains__, below):
                    cells[number][column] = value
        return self._table
