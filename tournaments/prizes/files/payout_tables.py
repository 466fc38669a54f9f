"""Read a house payout table from a CSV file, a workbook or pasted text."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal

from engine.refusal import Invalid
from engine.translation import gettext as _
from spreadsheets.delimited import SPACES, WHOLE_LINES
from spreadsheets.errors import TooLarge, Unreadable
from spreadsheets.grid import Choices, Grid, Subject
from spreadsheets.rows import MAX_COLUMNS, Row, Table, Warnings, brief, fold
from tournaments.prizes.files import layouts
from tournaments.prizes.files.layouts import SHARE, Cell, Share, is_share
from tournaments.prizes.files.spans import DATE, FIELD, PLACE, Span, read_span
from tournaments.rules.payouts import Column, Mode, Plan, check

MAX_SIZES = 200
MAX_PLACES = 20_000
MAX_SHARES = 50_000  # in all columns, with each place of a range counted
_MAX_CHARACTERS = 500_000

# A space separates two cells unless it is inside a label or a share, like “up to 10” or “50 %”.
_CELL = re.compile(
    rf"(?:up to |over |under )?\S+(?: (?:[-–—]|to) \d\w*(?![\w.,]| ?%))?"
    rf"(?: (?:%|\+|or more|each\b|(?:{PLACE}|{FIELD})\b)[,:]?)*",
    re.IGNORECASE,
)


def read_payouts(grid: Grid) -> tuple[Column, ...]:
    """Read the percentages by place for each size of field. Raises Unreadable if it cannot."""
    by_field: dict[Cell | None, list[Share]] = defaultdict(list)
    first_cells: dict[str, Cell] = {}  # a field size may stand on many rows
    for share in layouts.read_shares(grid):
        field = share.field and first_cells.setdefault(share.field.text, share.field)
        by_field[field].append(share)
    if len(by_field) > MAX_SIZES:
        raise _too_large()
    if not by_field or (None in by_field and len(by_field) > 1):
        raise Unreadable(layouts.NEEDS_SIZES)
    columns: list[Column] = []
    for field, column in _read_sizes(list(by_field), grid.warnings).items():
        shares = _read_shares(by_field[field], column.label, grid.warnings)
        columns.append(replace(column, shares=shares))
        if sum(len(column.shares) for column in columns) > MAX_SHARES:
            raise _too_large()
    try:
        check(Plan(Mode.TABLE, table=tuple(columns)))
    except Invalid as fault:
        raise Unreadable(str(fault)) from fault
    for column in columns:
        if (total := sum(column.shares)) != 100:
            grid.warnings.add(
                _("Column {column} adds up to {total}, not 100. It will be paid in proportion."),
                column=column.label,
                total=_plain_number(Decimal(total)),
            )
    return tuple(columns)


def _too_large() -> TooLarge:
    return TooLarge(
        _(
            "A payout table can have {sizes} field sizes, {places:,} places and {shares:,} "
            "percentages in all. Keep only what you need."
        ).format(sizes=MAX_SIZES, places=MAX_PLACES, shares=MAX_SHARES)
    )


def _split_lines(table: Table) -> None:
    """It is safe to try several ways of splitting the lines, as a wrong one won't add up to 100."""
    if sum(len(row.text) for row in table.rows) > _MAX_CHARACTERS:
        raise _too_large()
    splits = list(_splits(table))
    table.rows = splits[0]
    for rows in splits if len(splits) > 1 else ():
        with suppress(Unreadable):
            read_payouts(Grid(PAYOUTS, Table(rows), [], Choices()))
            table.rows = rows
            return


PAYOUTS = Subject(
    "payouts",
    layouts.ROLES,
    layouts.role_of,
    sheet_title=r"pay|prize|preis|prix|premi|auszahl",
    essential=("place", "field"),
    repeatable=("share",),
    split_lines=_split_lines,
)


def _splits(table: Table) -> Iterator[list[Row]]:
    """Ways to split the lines into cells: as found, then by spaces in case commas were decimal."""
    if table.separator != WHOLE_LINES:
        yield table.rows
    if table.separator in (",", SPACES, WHOLE_LINES):
        glue = "," if table.separator == "," else " "
        rows = [
            Row(row.number, dict(enumerate(cells)))
            for row in table.rows
            if (cells := _split_line(glue.join(row.cells.values()))[:MAX_COLUMNS])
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


def _span_in(cell: Cell, warnings: Warnings) -> Span:
    span = read_span(cell.text) or Span(None, None)
    if DATE.fullmatch(fold(cell.text)):
        message = _("Row {row}: the date “{text}” was read as {least}-{most}.")
        warnings.add(message, row=cell.row, text=cell.text, least=span.least, most=span.most)
    return span


def _read_sizes(fields: Sequence[Cell | None], warnings: Warnings) -> dict[Cell | None, Column]:
    """A Column for each field size, the smallest first. Its shares are left empty."""
    spans = {cell: _span_in(cell, warnings) if cell else Span(1, None) for cell in fields}
    order = sorted(spans, key=lambda n: spans[n].least or spans[n].most or 0)
    single = [least for least, most in spans.values() if least and least == most]
    closed = sum(most is not None for _least, most in spans.values())
    if len(single) == closed > 1 and max(single) - min(single) >= len(single):
        warnings.add(_("Field sizes such as {size} were read as “up to {size}”."), size=single[0])
        spans |= {n: Span(None, most) for n, (_least, most) in spans.items() if most}
    columns: dict[Cell | None, Column] = {}
    reached = 0
    for field, following in zip(order, [*order[1:], None], strict=True):
        least, most = spans[field]
        # “Up to 20” starts after the column before it, and “10+” ends where “20+” starts.
        if most is None and following is not None and spans[following].most is None:
            most = max(least or 0, (spans[following].least or 0) - 1)
        least = min(reached + 1, most or 1) if least is None else max(least, 1)
        columns[field] = Column(least, most, ())
        reached = most or least
    return columns


def _places_in(cell: Cell, warnings: Warnings) -> range:
    least, most = _span_in(cell, warnings)
    if not least or most is None or most < least:
        message = _("Row {row}: write the place “{text}” like “10” or “10-12”.")
        raise Unreadable(message.format(row=cell.row, text=brief(cell.text)))
    if most > MAX_PLACES:
        raise _too_large()
    return range(least, most + 1)


def _read_shares(shares: Sequence[Share], label: str, warnings: Warnings) -> tuple[Decimal, ...]:
    figures: list[tuple[Decimal, bool]] = []  # each figure, and whether it has a percent sign
    paid = [(_places_in(share.places, warnings), share.share) for share in shares]
    for places, cell in sorted(paid, key=lambda pair: pair[0].start):
        if not (match := SHARE.fullmatch(fold(cell.text))):
            fault = _("write “{text}” as a percentage, like 12.5%.").format(text=brief(cell.text))
        elif not (figure := Decimal(match[1].replace(",", "."))):
            continue
        elif places.start <= len(figures):
            fault = _("place {place} is listed twice.").format(place=places.start)
        elif places.start > len(figures) + 1:
            message = _("place {place} is paid, but {gap} is not.")
            fault = message.format(place=places.start, gap=len(figures) + 1)
        else:
            figures += [(figure, "%" in match[0])] * len(places)
            continue
        message = _("Row {row}, column {column}: {fault}")
        raise Unreadable(message.format(row=cell.row, column=label, fault=fault))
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
