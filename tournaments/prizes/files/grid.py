"""Finding the way round a payout table: which way its places run, and where its headings are."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from engine.words import gettext as _
from spreadsheets.errors import Unreadable
from spreadsheets.rows import HEADROOM, Row, fold, is_blank
from tournaments.prizes.files.spans import DATE, ORDINAL, PLACE, read_span

_PLACE_HEADING = re.compile(rf"(?:finishing )?(?:{PLACE})\b\D*")
_COUNT = re.compile(r"\b(?:paid|paying|itm)\b")
SHARE = re.compile(
    r"(?:% ?)?(\d{1,9}(?:[.,]\d{0,20})?(?:e-\d\d?|e\+0[0-2])?|[.,]\d{1,20}) ?%?(?: each)?"
)


class Cell(NamedTuple):
    text: str
    row: int


Line = dict[int, Cell]  # a row, or a column of a table whose places run across


def is_share(text: str) -> bool:
    return bool(SHARE.fullmatch(fold(text)))


def with_places_down(rows: Sequence[Row]) -> list[Line]:
    lines = [
        {n: Cell(text, row.number) for n, text in row.cells.items() if not is_blank(text)}
        for row in rows
    ]
    lines = [line for line in lines if line]
    for top, (line, below) in enumerate(pairwise(lines[:HEADROOM])):
        if _lists_places(line, below):
            if _lacks_corner(line, below):
                line = {n + 1: cell for n, cell in line.items()}
            turned: dict[int, Line] = {}
            for number, row in enumerate([line, *lines[top + 1 :]]):
                for n, cell in row.items():
                    turned.setdefault(n, {})[number] = cell
            return [turned[n] for n in sorted(turned)]
    # Nothing but percentages, down one column or along one row, are in the order of their places.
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


def _lists_places(line: Line, below: Line) -> bool:
    """“1, 2, 3...”, unless the side counts from 1 too, or they are numbers of places paid."""
    spans = [span for cell in line.values() if (span := read_span(cell.text))]
    if len(spans) < 2 or spans[0] != (1, 1) or spans[1].least != 2:
        return False
    corner, label = fold(line[min(line)].text), below[min(below)].text
    ordinals = any(ORDINAL.search(fold(cell.text)) for cell in line.values())
    return not _COUNT.search(corner) and (ordinals or read_span(label) != (1, 1))


def _lacks_corner(heading: Line, below: Line) -> bool:
    """Pasting drops the empty cell that the headings start with."""
    if min(heading) != min(below) or not read_span(heading[min(heading)].text):
        return False
    return not is_share(below[min(below)].text) or len(below) > len(heading)


def find_first_place(lines: Sequence[Line]) -> tuple[int, int]:
    """The column that holds the places, and the first line with one."""
    side = None
    for top, line in enumerate(lines[:HEADROOM]):
        n = min(line) if side is None else side
        shares = [cell for position, cell in line.items() if position != n and is_share(cell.text)]
        span = read_span(line[n].text) if n in line else None
        # Headings like “10, 20, 30” stand over an empty corner, to the right of the places.
        indented = side is None and any(
            min(below) < min(line) for below in lines[top + 1 : top + 2]
        )
        if span and not indented and (shares or (span == (1, 1) and len(line) > 1)):
            return n, top
        for position, cell in reversed(line.items()):
            if len(line) > 1 and _PLACE_HEADING.fullmatch(text := fold(cell.text)):
                side = side if _COUNT.search(text) else position
    raise Unreadable(
        _(
            "No payouts were found. Put the places down the side, field sizes such as “10-19” "
            "across the top, and percentages under them."
        )
    )


def find_headings(above: Sequence[Line], side: int) -> Line:
    """Of the lines above the places, the one with the most ranges, or else the nearest."""

    def ranges(line: Line) -> int:
        labels = (cell.text for cell in line.values() if not DATE.fullmatch(cell.text))
        return sum(span.least != span.most for span in map(read_span, labels) if span)

    def fit(line: Line) -> tuple[int, bool]:
        counted = side in line and _COUNT.search(fold(line[side].text))
        return ranges(line), not counted and any(n != side for n in line)

    line = max(reversed(above), key=fit, default={})
    if side in line and read_span(line[side].text):  # pasting drops an empty corner
        line = {n + 1: cell for n, cell in line.items()}
    return {n: cell for n, cell in line.items() if n != side}
