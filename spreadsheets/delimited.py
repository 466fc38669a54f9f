"""Text to rows: find the separator, then split on it.

The csv module's sniffer is not used, since it takes the comma in 1,000 for a separator.
"""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from engine.translation import gettext as _
from spreadsheets.errors import Unreadable
from spreadsheets.rows import HEADROOM, MAX_CELL, Table

IsHeading = Callable[[str], bool]
Span = tuple[int, int]

SPACES = "  "
WHOLE_LINES = "\n"
_SEPARATORS = ("\t", ";", "|", ",", SPACES)  # the least likely to be part of a value first
_SAMPLE_LINES = 200
_END = "\x1f"

_EXCEL_HINT = re.compile(r'"?sep=([^\n\w"])"?[,; ]*\n', re.IGNORECASE)
_LINE = re.compile(r"\S[^\n]*")
_IN_QUOTES = re.compile(r'"[^"]*"')
_QUOTED_LINE = re.compile(r'\s*"((?:[^"]|"")*+)"\s*')
_SPACED_CELL = re.compile(r"\S+(?: \S+)*+")
# Skips the commas in “Baker, Ada”, “1,000” and “1,5k”, unless the line is nothing but figures.
_SEPARATING_COMMA = re.compile(r",(?! |\d{3}(?!\d)|\d\d?[kKmM]\b)|^[\d,]+,\d+$")


def split_text(text: str, is_heading: IsHeading, table: Table) -> None:
    """Fill the table with the text's rows."""
    sample = [line[0][:MAX_CELL] for line in islice(_LINE.finditer(text), _SAMPLE_LINES)]
    if hint := _EXCEL_HINT.match(text):
        # Excel hides this line, so the rows it shows are counted from the next.
        table.separator, text = hint[1], text[hint.end() :]
    else:
        table.separator = _find_separator(sample, is_heading)
    if table.separator == SPACES:
        _split_spaced(text, is_heading, table)
    elif table.separator == WHOLE_LINES:
        for number, line in _numbered_lines(text):
            quoted = _QUOTED_LINE.fullmatch(line)
            table.add(number, {0: quoted[1].replace('""', '"') if quoted else line})
    else:
        _split_separated(text, table)


def _find_separator(lines: Sequence[str], is_heading: IsHeading) -> str:
    def headings(separator: str) -> int:
        split = (line.split(separator) for line in lines[:HEADROOM] if separator in line)
        wordy = (cells for cells in split if not cells[1].lstrip()[:1].isdigit())
        return max((sum(map(is_heading, cells)) for cells in wordy), default=0)

    best = max(_SEPARATORS, key=headings)
    if headings(best) >= 2:
        return best
    bare = [_IN_QUOTES.sub("x", line) for line in lines]
    for separator in _SEPARATORS:
        needed = 0.4
        if headings(separator) or separator not in (",", SPACES):
            found = sum(separator in line for line in bare)
        elif separator == ",":
            found = sum(bool(_SEPARATING_COMMA.search(line)) for line in bare)
        else:
            found, needed = sum("   " in line.rstrip() for line in bare), 0.9
        if found > needed * len(bare):
            return separator
    return WHOLE_LINES


def _split_separated(text: str, table: Table) -> None:
    # If a quote is left open, it swallows this last line.
    lines = io.StringIO(f"{text}\n{_END}")
    number, cells = 0, [""]
    with suppress(csv.Error):  # a value that is too long, which is an open quote as well
        rows = csv.reader(lines, delimiter=table.separator, skipinitialspace=True)
        for number, cells in enumerate(rows, 1):
            if cells == [_END]:
                return
            if any(cells) and _END not in cells[-1]:
                table.add(number, {column: cell for column, cell in enumerate(cells) if cell})
                if any("\n" in cell for cell in cells):
                    message = _("Row {row} has a quoted value of several lines, read as one.")
                    table.warnings.once(message, row=number)
    message = _("Row {row}: the quote in it is not closed. Close it or remove it.")
    raise Unreadable(message.format(row=number + (_END not in "".join(cells))))


def _split_spaced(text: str, is_heading: IsHeading, table: Table) -> None:
    """Columns lined up with spaces. An empty cell shows only by where the others stand."""
    headings: list[Span] = []
    for count, (number, line) in enumerate(_numbered_lines(text)):
        cells = list(_SPACED_CELL.finditer(line))
        spans = [cell.span() for cell in cells]
        columns: Sequence[int] = range(len(cells))
        if len(cells) < len(headings):
            columns = _columns_under(headings, spans) or columns
        elif count < HEADROOM and any(is_heading(cell[0]) for cell in cells):
            headings = spans
        table.add(number, {column: cell[0] for column, cell in zip(columns, cells, strict=True)})


def _numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    number, position = 1, 0
    for line in _LINE.finditer(text):
        start = text.rfind("\n", 0, line.start()) + 1
        number += text.count("\n", position, start)
        position = start
        yield number, text[start : line.end()].expandtabs()


def _columns_under(headings: Sequence[Span], cells: Sequence[Span]) -> list[int] | None:
    columns, column = [], 0
    for start, end in cells:
        while column < len(headings) and headings[column][1] <= start:
            column += 1
        if column == len(headings) or end <= headings[column][0]:
            return None
        columns.append(column)
        column += 1
    return columns
