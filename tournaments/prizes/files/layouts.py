"""Finding each share in a payout table, with the places and the size of field that it is for.

Places run down the side and field sizes across the top, or the other way round. Either may be
missing: shares with no places start at first place.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from engine.translation import gettext as _
from engine.translation import gettext_lazy
from spreadsheets.errors import Unreadable
from spreadsheets.grid import Grid, Roles
from spreadsheets.rows import HEADROOM, Row, fold, is_blank
from spreadsheets.sections import Section, in_blocks, mostly
from tournaments.prizes.files.spans import DATE, FIELD, ORDINAL, PLACE, read_span

ROLES = {
    "place": gettext_lazy("Place"),
    "field": gettext_lazy("Size of field"),
    "share": gettext_lazy("Percentages"),
}
NEEDS_SIZES = gettext_lazy("Put field sizes, such as “10-19” or “20+”, above the percentages.")
SHARE = re.compile(
    r"(?:% ?)?(\d{1,9}(?:[.,]\d{0,20})?(?:e-\d\d?|e\+0[0-2])?|[.,]\d{1,20}) ?%?(?: each)?"
)
_BETWEEN_SHARES = re.compile(r" ?[/;] ?|, |(?<=%)[, -]+")
_PLACES_PAID = re.compile(r"\b(?:paid|paying|itm)\b")
_TOTAL = re.compile(r"\b(?:totals?|totale|totaal|sum|summe|gesamt|check)\b")


class Cell(NamedTuple):
    text: str
    row: int


class Share(NamedTuple):
    field: Cell | None
    places: Cell
    share: Cell


def role_of(heading: str) -> str | None:
    text = fold(heading).strip()
    if re.fullmatch(rf"(?:finishing )?(?:{PLACE})\b\D*", text):
        return None if _PLACES_PAID.search(text) else "place"
    return "field" if re.fullmatch(rf"(?:\D* )?(?:{FIELD})\b\D*", text) else None


def read_shares(grid: Grid) -> Iterator[Share]:
    rows = [Row(r.number, {n: c for n, c in r.cells.items() if not is_blank(c)}) for r in grid.rows]
    top, body = _split_at_body([row for row in rows if row.cells])
    headings = _headings(grid, top, body)
    body = [
        row for row in body if not (_TOTAL.match(fold(row.text)) and grid.leaves_out(row, True))
    ]
    roles = grid.assign(_guess_roles(headings.cells, body) if body else {}, headings.cells, body)
    labels = {
        column: Cell(text, headings.number)
        for column, text in headings.cells.items()
        if roles.get(column) == "share" and read_span(text)
    }
    for section in in_blocks(grid, {}, roles, body):
        yield from _shares_in(grid, section, labels)


def _shares_in(grid: Grid, section: Section, labels: Mapping[int, Cell]) -> Iterator[Share]:
    """`labels` are the headings of the shares: field sizes, or places if the side has the sizes."""
    side = section.column_of.get("place", section.column_of.get("field"))
    places = count(1)
    for row in section.rows:
        cells = {column: Cell(text, row.number) for column, text in row.cells.items()}
        field, place = (
            cells.pop(section.column_of.get(role, -1), None) for role in ("field", "place")
        )
        if not (re.search(r"\d", row.text) if side is None else read_span(row.cells.get(side, ""))):
            grid.drop(row)
        elif place and len(cells) > 1 and not labels:
            raise Unreadable(NEEDS_SIZES)
        elif place:
            yield from (Share(field or labels.get(n), place, cell) for n, cell in cells.items())
        else:
            places = count(1) if field else places
            for column, cell in cells.items():
                for text in _BETWEEN_SHARES.split(cell.text):
                    numbered = labels.get(column) or Cell(str(next(places)), row.number)
                    yield Share(field, numbered, Cell(text, row.number))


def is_share(text: str) -> bool:
    return all(SHARE.fullmatch(part) for part in _BETWEEN_SHARES.split(fold(text)))


def _split_at_body(rows: Sequence[Row]) -> tuple[list[Row], list[Row]]:
    """The titles and headings, and the rows from the first that has a share."""
    for position, row in enumerate(rows[:HEADROOM]):
        cells, below = list(row.cells.values()), rows[position + 1 : position + 2]
        is_figures = all(is_share(cell) or read_span(cell) for cell in cells)
        has_a_label = read_span(cells[0]) and any(map(is_share, cells[1:]))
        if (has_a_label or (is_figures and any(map(is_share, cells)))) and not (
            below and _is_above(row, below[0])
        ):
            top = list(rows[:position])
            repeated = [above.cells for above in top]
            return top, [row, *(r for r in rows[position + 1 :] if r.cells not in repeated)]
    raise Unreadable(
        _(
            "No payouts were found. Put the places down the side, field sizes such as “10-19” "
            "across the top, and percentages under them."
        )
    )


def _is_above(row: Row, below: Row) -> bool:
    """Whether a row of figures is headings: 1, 2, 3, or 10, 20, 30 over an empty corner."""
    spans = [read_span(cell) for cell in row.cells.values()]
    counts_places = (
        spans[:1] == [(1, 1)] and len(spans) > 1 and bool(spans[1] and spans[1].least == 2)
    )
    return all(spans) and (min(below.cells) < min(row.cells) or counts_places)


def _headings(grid: Grid, top: Sequence[Row], body: Sequence[Row]) -> Row:
    """The row above the body that has the most ranges, or else the nearest one of several cells."""

    def score(row: Row) -> tuple[int, bool]:
        spans = (read_span(cell) for cell in row.cells.values() if not DATE.fullmatch(cell))
        is_a_count = _PLACES_PAID.search(fold(next(iter(row.cells.values()))))
        ranges = sum(span.least != span.most for span in spans if span)
        return ranges, len(row.cells) > 1 and not is_a_count

    row = max(reversed(top), key=score, default=Row(0, {}))
    for title in top:
        if title is not row:
            grid.drop(title, quietly=not any(map(is_share, list(title.cells.values())[1:2])))
    grid.heading_rows.add(row.number)
    corner = min(body[0].cells)
    has_no_corner = read_span(row.cells.get(corner, "")) and not any(
        map(role_of, row.cells.values())
    )
    if has_no_corner and max(max(below.cells) for below in body) > max(row.cells):
        return Row(row.number, {n + 1: cell for n, cell in row.cells.items()})  # pasting drops it
    return row


def _guess_roles(headings: dict[int, str], body: Sequence[Row]) -> Roles:
    columns = sorted({column for row in body for column in row.cells})
    named = {column: role for column, text in headings.items() if (role := role_of(text))}
    labels = {n: text for n, text in headings.items() if read_span(text)}
    keys = {n: role for n, role in named.items() if mostly(read_span, body, n)}
    first = body[0].cells.get(columns[0], "")
    if len(keys) == 1 and read_span(first) == (1, 1) and len(body) > 1:
        keys = dict.fromkeys(keys, "place")  # a corner may name the headings beside it
    if not keys and columns[0] not in labels and len(body[0].cells) > 1 and read_span(first):
        if read_span(first) == (1, 1):
            keys = {n: "place" for n in columns if n == columns[0] or _has_ordinals(body, n)}
        elif labels or not is_share(first):
            keys = {columns[0]: "field"}
    counts = {column for column, text in headings.items() if _PLACES_PAID.search(fold(text))}
    bounds = [
        n for n in columns[:2] if n not in {*labels, *counts} and mostly(str.isdigit, body, n)
    ]
    if labels and len(bounds) == 2 and "place" not in keys.values():
        keys = {bounds[1]: "field"}  # of “From” and “To”, the second says enough
    others = (column for column in columns if column not in keys and column not in counts)
    shares = [column for column in others if mostly(is_share, body, column)]
    if labels:
        shares = [column for column in labels if column not in keys]
    elif "place" in keys.values() and len(shares) > len(keys):  # some are amounts of money
        marks = {n: fold(f"{headings.get(n, '')} {body[0].cells.get(n, '')}") for n in shares}
        shares = [column for column in shares if re.search("%|percent", marks[column])] or shares
    return dict(sorted((keys | dict.fromkeys(shares, "share")).items()))


def _has_ordinals(rows: Sequence[Row], column: int) -> bool:
    return mostly(
        lambda cell: read_span(cell) and ORDINAL.search(fold(cell).replace(".0", "")), rows, column
    )
