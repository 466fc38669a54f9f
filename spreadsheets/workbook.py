"""An XLSX workbook's sheets as rows of text. openpyxl reads it, once it is known to be safe to."""

import io
import re
import warnings
import zipfile
from datetime import datetime, time, timedelta
from itertools import pairwise
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import range_boundaries

from engine.translation import gettext as _
from engine.translation import gettext_lazy
from live.priority import give_way
from spreadsheets.errors import MAX_BYTES, MAX_FILE_ROWS, MAX_UNZIPPED_BYTES, TooLarge, Unreadable
from spreadsheets.rows import Table

MAX_TAGS = 4_000_000  # 50,000 rows of a dozen columns
MAX_TAGS_HELD = 200_000  # openpyxl streams rows and strings, but holds anything else in memory
MAX_CHARACTERS = 2 * MAX_BYTES
MAX_CELLS = 30_000_000  # with the empty ones that openpyxl pads rows with
LAST_ROW = 2**20

_STREAMED = re.compile(rb"</(?:\w+:)?(?:row|si)>")
_MERGED_DOWN = re.compile(rb'mergeCell ref="(([A-Z]{1,3})\d{1,7}:\2\d{1,7})"')
_WORTH_A_WARNING = {
    rb'row [^<>]*hidden="(?:1|true)"': gettext_lazy(
        "Some rows are hidden in the sheet, but were read."
    ),
    rb'(?<!t="str")><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>': gettext_lazy(
        "Some formulas have no result. If cells are missing, open the workbook and save it again."
    ),
}


def read_workbook(data: bytes) -> list[Table]:
    """The visible sheets. A formula gives the result that was saved with it."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of styles and extensions, which are not needed
            _check(archive)
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            reader = _Reader(archive)
            return [reader.read(sheet) for sheet in book if sheet.sheet_state == "visible"]
    except Unreadable:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        message = _("The workbook is damaged. Save it again as XLSX or CSV, or paste the text.")
        raise Unreadable(message) from error


def _check(archive: zipfile.ZipFile) -> None:
    if not any(name.endswith("workbook.xml") for name in archive.namelist()):
        raise Unreadable(
            _("This is not an XLSX workbook, but ODS or another zip. Save it as XLSX or CSV.")
        )
    if sum(part.file_size for part in archive.infolist()) > MAX_UNZIPPED_BYTES:
        message = _("The workbook is over {size} MB unzipped. Save the sheet as a CSV file.")
        raise TooLarge(message.format(size=MAX_UNZIPPED_BYTES // 2**20))
    tags = 0
    for part in archive.infolist():
        # zipfile unpacks other methods without a bound, and entities can expand without one.
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile
        with archive.open(part) as stream:
            xml = stream.read(part.file_size)
        if b"<!ENTITY" in xml.replace(b"\0", b""):
            raise zipfile.BadZipFile
        if (tags := tags + xml.count(b"<")) > MAX_TAGS:
            raise _too_full()
        is_streamed = re.search("worksheets/|sharedStrings", part.filename)
        ends = [match.end() for match in _STREAMED.finditer(xml)] if is_streamed else []
        if any(xml.count(b"<", *run) > MAX_TAGS_HELD for run in pairwise([0, *ends, len(xml)])):
            raise _too_full()


def _too_full() -> TooLarge:
    return TooLarge(_("The workbook holds too much. Save the sheet you need as a CSV file."))


class _Reader:
    """Counts over all sheets, since a few bytes can repeat one long string in every cell."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive, self._cells, self._characters = archive, 0, 0

    def read(self, sheet: Any) -> Table:
        table = Table(title=sheet.title)
        sheet.reset_dimensions()  # the size that a sheet states is often wrong
        for number, row in enumerate(sheet.iter_rows(max_row=LAST_ROW), 1):
            self._cells += len(row) + 10
            if row:
                give_way()
                cells = {n: _shown(cell) for n, cell in enumerate(row) if cell.value is not None}
                self._characters += sum(map(len, cells.values()))
                table.add(number, cells)
            if self._cells > MAX_CELLS or self._characters > MAX_CHARACTERS:
                raise _too_full()
        # In read-only mode, openpyxl tells nothing of hidden rows or merged cells.
        xml = self._archive.read(sheet._worksheet_path)
        for pattern, warning in _WORTH_A_WARNING.items():
            if re.search(pattern, xml):
                table.warnings.add(warning)
        _repeat_merged(table, [match[1].decode() for match in _MERGED_DOWN.finditer(xml)])
        return table


def _shown(cell: Any) -> str:
    """The cell's value much as the sheet shows it."""
    value = cell.value
    if isinstance(value, datetime):
        return value.date().isoformat()
    if isinstance(value, time):
        value = timedelta(hours=value.hour, minutes=value.minute, seconds=value.second)
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        has_seconds = seconds or "s" in cell.number_format
        return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if has_seconds else "")
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value).replace("_x000D_", " ")
    value = round(value, 6)  # what a formula leaves over, as in 299.99999999999994
    if value == int(value):
        is_padded = re.fullmatch("0{2,40}", cell.number_format)
        return str(int(value)).zfill(len(cell.number_format) if is_padded else 0)
    # Never three decimals, which would pass for a thousands separator.
    return re.sub(r"(\.\d{3})$", r"\g<1>0", str(value))


def _repeat_merged(table: Table, ranges: list[str]) -> None:
    """An ante or a length that is merged down a column holds for every row beside it."""
    cells, budget = {row.number: row.cells for row in table.rows}, MAX_FILE_ROWS
    for merged in ranges[:MAX_FILE_ROWS]:
        column, top, _column, bottom = (int(bound or 0) for bound in range_boundaries(merged))
        value = cells.get(top, {}).get(column - 1, "")
        if value[:1].isdigit() and len(value) < 20:
            below = range(top + 1, bottom + 1)[:budget]
            budget -= len(below)
            for number in filter(cells.__contains__, below):
                cells[number][column - 1] = value
