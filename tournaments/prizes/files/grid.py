"""Finding a payout table's layout: which way its places run, and where its headings are."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from engine.translation import gettext as _
from spreadsheets.errors import Unreadable
from spreadsheets.rows import HEADROOM, Row, fold, is_blank
from tournaments.prizes.files.spans import DATE, ORDINAL, PLACE, read_span

_PLACE_HEADING = re.compile(rf"(?:finishing )?(?:{PLACE})\b\D*")
_PLACES_PAID = re.compile(r"\b(?:paid|paying|itm)\b")
SHARE = re.compile(
    r"(?:% ?)?(\d{1,9}(?:[.,]\d{0,20})?(?:e-\d\d?|e\+0[0-2])?|[.,]\d{1,20}) ?%?(?: each)?"
)


class Cell(NamedTuple):
    text: str
    row: int


# Cells by position. A line is a row of the file, or a column if the file's places run across.
Line = dict[int, Cell]


def is_share(text: str) -> bool:
    return bool(SHARE.fullmatch(fold(text)))


def with_places_down(rows: Sequence[Row]) -> list[Line]:
    """The table with one line for each place, transposed or numbered if it needs to be."""
    lines = [
        {n: Cell(text, row.number) for n, text in row.cells.items() if not is_blank(text)}
        for row in rows
    ]
    lines = [line for line in lines if line]
    for top, (line, below) in enumerate(pairwise(lines[:HEADROOM])):
        if _lists_places(line, below):
            if _lacks_corner(line, below):
                line = {n + 1: cell for n, cell in line.items()}
            transposed: dict[int, Line] = {}
            for number, row in enumerate([line, *lines[top + 1 :]]):
                for n, cell in row.items():
                    transposed.setdefault(n, {})[number] = cell
            return [transposed[n] for n in sorted(transposed)]
    # A single row or column of bare percentages is taken to start at first place.
    figures = [line for line in lines if all(is_share(cell.text) for cell in line.values())]
    labelled = any(
        len(line) > 1 and read_span(line[min(line)].text)
        for line in lines
        if line not in figures[:1]
    )
    if figures and not labelled and (len(figures) == 1 or len(figures[0]) == 1):
        cells = [cell for line in figures for cell in line.values()]
        if len(cells) == 1 or cells[0].text != "1":
            return [{0: Cell(str(n), cell.row), 1: cell} for n, cell in enumerate(cells, 1)]
    return lines


def find_first_place(lines: Sequence[Line]) -> tuple[int, int]:
    """The position of the column of places, and the index of the first line that has a place."""
    place_column = None
    for top, line in enumerate(lines[:HEADROOM]):
        n = min(line) if place_column is None else place_column
        shares = [cell for position, cell in line.items() if position != n and is_share(cell.text)]
        span = read_span(line[n].text) if n in line else None
        # Headings like “10, 20, 30” stand over an empty corner, to the right of the places.
        indented = place_column is None and any(
            min(below) < min(line) for below in lines[top + 1 : top + 2]
        )
        if span and not indented and (shares or (span == (1, 1) and len(line) > 1)):
            return n, top
        for position, cell in reversed(line.items()):
            if len(line) > 1 and _PLACE_HEADING.fullmatch(text := fold(cell.text)):
                place_column = place_column if _PLACES_PAID.search(text) else position
    raise Unreadable(
        _(
            "No payouts were found. Put the places down the side, field sizes such as “10-19” "
            "across the top, and percentages under them."
        )
    )


def find_headings(above: Sequence[Line], place_column: int) -> Line:
    """The column headings: the line above the places with the most ranges, or else the nearest."""

    def count_ranges(line: Line) -> int:
        labels = (cell.text for cell in line.values() if not DATE.fullmatch(cell.text))
        return sum(span.least != span.most for span in map(read_span, labels) if span)

    def score(line: Line) -> tuple[int, bool]:
        counted = place_column in line and _PLACES_PAID.search(fold(line[place_column].text))
        return count_ranges(line), not counted and any(n != place_column for n in line)

    line = max(reversed(above), key=score, default={})
    if place_column in line and read_span(line[place_column].text):  # pasting drops an empty corner
        line = {n + 1: cell for n, cell in line.items()}
    return {n: cell for n, cell in line.items() if n != place_column}


def _lists_places(line: Line, below: Line) -> bool:
    """Whether this line is a heading of places, “1, 2, 3...”, so that the places run across.

    Bare numbers are not places if the first column also counts from 1, and no numbers are if the
    corner says that they count the places paid.
    """
    spans = [span for cell in line.values() if (span := read_span(cell.text))]
    if len(spans) < 2 or spans[0] != (1, 1) or spans[1].least != 2:
        return False
    corner, label = fold(line[min(line)].text), below[min(below)].text
    ordinals = any(ORDINAL.search(fold(cell.text)) for cell in line.values())
    return not _PLACES_PAID.search(corner) and (ordinals or read_span(label) != (1, 1))


def _lacks_corner(heading: Line, below: Line) -> bool:
    """Whether the heading has lost its empty first cell, as happens when text is pasted."""
    if min(heading) != min(below) or not read_span(heading[min(heading)].text):
        return False
    return not is_share(below[min(below)].text) or len(below) > len(heading)
