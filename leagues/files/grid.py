"""Reading a spreadsheet that has a row for each player, and one or more columns for each night."""

import datetime
from collections import Counter
from decimal import Decimal

from engine.translation import gettext as _
from leagues.files import headings
from leagues.files.cells import is_date, is_figure, is_ordinal
from leagues.files.headings import ColumnKind
from leagues.files.reader import Figures, Reader, SpreadsheetNight, cell_in, cells_in
from leagues.rules.arithmetic import ZERO
from spreadsheets.errors import Unreadable
from spreadsheets.rows import Row

_NIGHT_DETAILS = (ColumnKind.DATE, ColumnKind.ENTRIES, ColumnKind.BUY_IN)


def read_grid(reader: Reader, grid: list[int]) -> list[SpreadsheetNight]:
    """Read the nights. `grid` lists the indexes of their columns."""
    reader.warn_of_unread(set(grid))
    details = [(row, kind) for row in reader.rows if (kind := _night_detail_in(reader, row, grid))]
    detail_rows = {row.number: row for row, _kind in details}
    reader.parser.learn_date_order(
        cell_in(row, index) for row in [reader.heading_row, *detail_rows.values()] for index in grid
    )
    people = list(reader.people([row for row in reader.rows if row.number not in detail_rows]))
    nights, seen = [], Counter[tuple[str, datetime.date | None]]()
    for heading, columns in _columns_by_night(reader, grid, [row for row, _person in people]):
        night = reader.night(reader.heading_row.number, heading)
        for row, kind in details:
            if cell := cell_in(row, min(columns.values())):
                reader.set_detail(night, kind, row.number, cell)
        seen[key := (night.name.casefold(), night.date)] += 1
        if seen[key] > 1:
            night.name = f"{night.name[:90] or night.date} ({seen[key]})"
        wanted = reader.columns_to_read(columns)
        for row, person in people:
            if cells := cells_in(row, wanted):
                result = reader.result(row.number, person, cells)
                if result and (result.place or result.points):
                    night.results.append(result)
                else:
                    reader.warnings.once(_("A 0 was read as a night not played."))
        nights.append(night)
    return nights


def _night_detail_in(reader: Reader, row: Row, grid: list[int]) -> ColumnKind | None:
    """Return which detail of the nights a row gives, or None if it may be a player's row.

    Such a row is labelled “Entries” or the like, or is a second row of headings with the dates.
    """
    index, first = next(iter(row.cells.items()))
    if index in grid:
        return ColumnKind.DATE if is_date(first) else None
    if (kind := headings.kind_of(first)) not in _NIGHT_DETAILS:
        return None
    message = _("Row {row}, “{text}”, was read as telling of the nights, and not as a player.")
    reader.warnings.add(message, row=row.number, text=first)
    return kind


def _columns_by_night(
    reader: Reader, grid: list[int], rows: list[Row]
) -> list[tuple[str, dict[ColumnKind, int]]]:
    """Return each night's heading and its columns, such as “Week 1 place” and “Week 1 KOs”."""
    headed = {index: headings.split_grid_heading(reader.heading_row.cells[index]) for index in grid}
    unlabelled = [index for index, (_night, kind) in headed.items() if kind is None]
    figures = reader.figures or (_places_or_points(reader, unlabelled, rows) if unlabelled else "")
    nights: list[tuple[str, dict[ColumnKind, int]]] = []
    for index, (night, kind) in headed.items():
        kind = kind or (ColumnKind.PLACE if figures == "places" else ColumnKind.POINTS)
        if not nights or nights[-1][0] != night or kind in nights[-1][1]:
            nights.append((night, {}))
        nights[-1][1][kind] = index
    return nights


def _places_or_points(reader: Reader, grid: list[int], rows: list[Row]) -> Figures:
    """Work out whether the figures are places or points, or raise Unreadable.

    1, 2, 3 could be either. They are taken for points only if they add up to a column of totals.
    """
    filled = [(row, index, cell) for row in rows for index in grid if (cell := cell_in(row, index))]
    if any(is_ordinal(cell) for _row, _index, cell in filled):
        return "places"
    values = [(row, index, reader.parser.points(row.number, cell)) for row, index, cell in filled]
    columns_with_a_1 = {index for _row, index, value in values if value == 1}
    if not columns_with_a_1 or any(value < 0 or value % 1 for _row, _index, value in values):
        return "points"
    sums: dict[int, Decimal] = dict.fromkeys((row.number for row in rows), ZERO)
    for row, _index, value in values:
        sums[row.number] += value
    total = reader.columns.get(ColumnKind.TOTAL, reader.columns.get(ColumnKind.POINTS))
    if total is not None and all(
        is_figure(cell := cell_in(row, total) or "0")
        and reader.parser.points(row.number, cell) == sums[row.number]
        for row in rows
    ):
        return "points"
    raise Unreadable(_("The figures could be finishing places or points. Choose which they are."))
