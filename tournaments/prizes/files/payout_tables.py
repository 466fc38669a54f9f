"""Read a house payout table from a CSV file, a workbook or pasted text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from engine.refusal import Invalid
from engine.translation import gettext as _
from spreadsheets.delimited import SPACES, WHOLE_LINES
from spreadsheets.errors import TooLarge, Unreadable
from spreadsheets.reading import read_table
from spreadsheets.rows import Row, Table, Warnings, brief, fold
from tournaments.prizes.files.grid import (
    SHARE,
    Cell,
    Line,
    find_first_place,
    find_headings,
    is_share,
    with_places_down,
)
from tournaments.prizes.files.spans import DATE, FIELD, PLACE, Span, read_span
from tournaments.rules.payouts import Column, Mode, Plan, check

_Places = list[tuple[range, Line]]  # each line of the table, with the places that it pays

MAX_SIZES = 200
MAX_PLACES = 20_000
MAX_SHARES = 50_000  # in all columns, with each place of a range counted
_MAX_CHARACTERS = 500_000

_WORKSHEET_TITLE = re.compile(r"pay|prize|preis|prix|premi|auszahl")
_HEADING = re.compile(rf"(?:{PLACE}|{FIELD})\b\D*")
_TOTAL = re.compile(r"\b(?:totals?|totale|totaal|sum|summe|gesamt|check)\b")
# A space separates two cells unless it is inside a label or a share, like “up to 10” or “50 %”.
_CELL = re.compile(
    rf"(?:up to |over |under )?\S+(?: (?:[-–—]|to) \d\w*(?![\w.,]| ?%))?"
    rf"(?: (?:%|\+|or more|each\b|(?:{PLACE}|{FIELD})\b)[,:]?)*",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class ImportedPayouts:
    table: tuple[Column, ...]
    warnings: list[str]


def read_payouts(data: bytes) -> ImportedPayouts:
    """Read the percentages by place for each size of field. Raises Unreadable if it cannot."""
    table = read_table(data, _is_heading, _WORKSHEET_TITLE)
    if sum(len(row.text) for row in table.rows) > _MAX_CHARACTERS:
        raise _too_large()
    faults: list[Unreadable] = []
    # It is safe to try several ways of splitting the lines, as a wrong one won't add up to 100.
    for rows in _splits(table):
        warnings = Warnings()
        try:
            columns = _read(rows, warnings)
        except TooLarge:
            raise
        except Unreadable as fault:
            faults.append(fault)
        else:
            return ImportedPayouts(columns, table.warnings.as_list() + warnings.as_list())
    raise faults[0]


def _is_heading(cell: str) -> bool:
    return bool(_HEADING.fullmatch(fold(cell).strip()))


def _too_large() -> TooLarge:
    return TooLarge(
        _(
            "A payout table can have {sizes} field sizes, {places:,} places and {shares:,} "
            "percentages in all. Keep only what you need."
        ).format(sizes=MAX_SIZES, places=MAX_PLACES, shares=MAX_SHARES)
    )


def _splits(table: Table) -> Iterator[list[Row]]:
    """Ways to split the lines into cells: as found, then by spaces in case commas were decimal."""
    if table.separator != WHOLE_LINES:
        yield table.rows
    if table.separator in (",", SPACES, WHOLE_LINES):
        glue = "," if table.separator == "," else " "
        rows = [
            Row(row.number, dict(enumerate(_split_line(glue.join(row.cells.values())))))
            for row in table.rows
        ]
        yield rows
        # Text from a PDF loses its empty cells, which are those of the smallest fields.
        width = max((len(row.cells) for row in rows if read_span(row.cells.get(0, ""))), default=0)
        yield [
            Row(row.number, {n and n + width - len(row.cells): t for n, t in row.cells.items()})
            if len(row.cells) < width and any(map(is_share, row.cells.values()))
            else row
            for row in rows
        ]


def _split_line(text: str) -> list[str]:
    words = (word.strip(",:") for word in _CELL.findall(text.replace("/", " ")))
    return [word for word in words if word not in ("", "=", "-", "–", "—")]


def _read(rows: Sequence[Row], warnings: Warnings) -> tuple[Column, ...]:
    lines = with_places_down(rows)
    place_column, top = find_first_place(lines)
    above = lines[:top]
    places = _read_places(lines[top:], place_column, above, warnings)
    headings = find_headings(above, place_column)
    positions = sorted(
        {n for _places, line in places for n in line if n != place_column} | headings.keys()
    )
    if len(positions) > MAX_SIZES:
        raise _too_large()
    if any(read_span(cell.text) for cell in headings.values()):
        sizes = _read_sizes(headings, positions, places, warnings)
    else:
        sizes = {_only_column(positions, places, headings, warnings): Column(1, None, ())}
    columns: list[Column] = []
    for position, column in sizes.items():
        columns.append(replace(column, shares=_read_shares(places, position, column.label)))
        if sum(len(column.shares) for column in columns) > MAX_SHARES:
            raise _too_large()
    try:
        check(Plan(Mode.TABLE, table=tuple(columns)))
    except Invalid as fault:
        raise Unreadable(str(fault)) from fault
    for column in columns:
        if (total := sum(column.shares)) != 100:
            warnings.add(
                _("Column {column} adds up to {total}, not 100. It will be paid in proportion."),
                column=column.label,
                total=_plain_number(Decimal(total)),
            )
    return tuple(columns)


def _read_places(
    lines: Sequence[Line], place_column: int, above: Sequence[Line], warnings: Warnings
) -> _Places:
    def texts(line: Line) -> list[str]:
        return [cell.text for cell in line.values()]

    repeated = [texts(line) for line in above]
    places = []
    for line in lines:
        if texts(line) in repeated:
            continue
        label = line.get(place_column) or line[min(line)]
        span = read_span(label.text) if place_column in line else None
        if span is None:
            if not _TOTAL.search(fold(label.text)):
                warnings.add(
                    _("Row {row}: “{text}” is not a place, and was left out."),
                    row=label.row,
                    text=brief(label.text),
                )
        elif not span.least or span.most is None or span.most < span.least:
            raise Unreadable(
                _("Row {row}: write the place “{text}” like “10” or “10-12”.").format(
                    row=label.row, text=brief(label.text)
                )
            )
        elif span.most > MAX_PLACES:
            raise _too_large()
        else:
            _warn_of_date(label, span, warnings)
            places.append((range(span.least, span.most + 1), line))
    places.sort(key=lambda place: place[0].start)
    expected = 1
    for place_range, line in places:
        if place_range.start < expected:
            message = _("Row {row}: place {place} is listed twice. List each place once.")
        elif place_range.start > expected:
            message = _("Row {row}: place {place} is missing before it. List every paid place.")
        else:
            expected = place_range.stop
            continue
        raise Unreadable(
            message.format(row=line[place_column].row, place=min(place_range.start, expected))
        )
    return places


def _warn_of_date(cell: Cell, span: Span, warnings: Warnings) -> None:
    if DATE.fullmatch(fold(cell.text)):
        warnings.add(
            _("Row {row}: the date “{text}” was read as {least}-{most}."),
            row=cell.row,
            text=cell.text,
            least=span.least,
            most=span.most,
        )


def _has_figures(places: _Places, position: int) -> bool:
    return any(is_share(line[position].text) for _range, line in places if position in line)


def _only_column(
    positions: Sequence[int], places: _Places, headings: Line, warnings: Warnings
) -> int:
    """Which column has the percentages, in a table with no field sizes but perhaps amounts."""
    candidates = [n for n in positions if _has_figures(places, n)] or positions[:1]
    if len(candidates) > 1:
        marks = [headings, *(line for _range, line in places[:1])]
        candidates = [
            n
            for n in candidates
            if any(re.search("%|percent", fold(line[n].text)) for line in marks if n in line)
        ]
    if len(candidates) != 1:
        raise Unreadable(_("Put field sizes, such as “10-19” or “20+”, above the percentages."))
    if len(positions) > 1:
        warnings.add(_("Only the places and their percentages were read."))
    return candidates[0]


def _read_sizes(
    headings: Line, positions: Sequence[int], places: _Places, warnings: Warnings
) -> dict[int, Column]:
    """A Column for each field size, by position, the smallest first. Its shares are left empty."""
    spans: dict[int, Span] = {}
    for position in positions:
        cell = headings.get(position)
        if cell and (span := read_span(cell.text)):
            spans[position] = span
            _warn_of_date(cell, span, warnings)
            continue
        cell = cell or next(line[position] for _range, line in places if position in line)
        if _has_figures(places, position) and not _TOTAL.search(fold(cell.text)):
            raise Unreadable(
                _(
                    "Row {row}: the column with “{text}” needs a field size for its heading, "
                    "such as “10-19” or “20+”."
                ).format(row=cell.row, text=brief(cell.text))
            )
        warnings.add(_("The column with “{text}” was not read."), text=brief(cell.text))
    order = sorted(spans, key=lambda n: spans[n].least or spans[n].most or 0)
    single = [least for least, most in spans.values() if least and least == most]
    closed = sum(most is not None for _least, most in spans.values())
    if len(single) == closed > 1 and max(single) - min(single) >= len(single):
        warnings.add(_("Field sizes such as {size} were read as “up to {size}”."), size=single[0])
        spans |= {n: Span(None, most) for n, (_least, most) in spans.items() if most}
    columns: dict[int, Column] = {}
    reached = 0
    for position, following in zip(order, [*order[1:], None], strict=True):
        least, most = spans[position]
        # “Up to 20” starts after the column before it, and “10+” ends where “20+” starts.
        if most is None and following is not None and spans[following].most is None:
            most = max(least or 0, (spans[following].least or 0) - 1)
        least = min(reached + 1, most or 1) if least is None else max(least, 1)
        columns[position] = Column(least, most, ())
        reached = most or least
    return columns


def _read_shares(places: _Places, position: int, label: str) -> tuple[Decimal, ...]:
    figures: list[tuple[Decimal, bool]] = []  # each figure, and whether it has a percent sign
    for place_range, line in places:
        if (cell := line.get(position)) is None:
            continue
        if not (match := SHARE.fullmatch(fold(cell.text))):
            raise Unreadable(
                _("Row {row}, column {column}: write “{text}” as a percentage, like 12.5%.").format(
                    row=cell.row, column=label, text=brief(cell.text)
                )
            )
        if not (figure := Decimal(match[1].replace(",", "."))):
            continue
        if len(figures) + 1 < place_range.start:
            raise Unreadable(
                _("Row {row}, column {column}: place {place} is paid, but {gap} is not.").format(
                    row=cell.row, column=label, place=place_range.start, gap=len(figures) + 1
                )
            )
        figures += [(figure, "%" in match[0])] * len(place_range)
    # A workbook stores 25% as 0.25. Of the two readings, take the one nearer to 100 in all.
    bare = sum((figure for figure, has_sign in figures if not has_sign), Decimal(0))
    missing = 100 - sum((figure for figure, has_sign in figures if has_sign), Decimal(0))
    scale = 100 if abs(missing - 100 * bare) < abs(missing - bare) else 1
    return tuple(
        Decimal(_plain_number(figure * (1 if has_sign else scale))) for figure, has_sign in figures
    )


def _plain_number(number: Decimal) -> str:
    """The number with no float noise, trailing zeros or exponent."""
    return f"{round(number, 8).normalize():f}"
