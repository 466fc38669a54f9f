"""A results sheet with a row for each player, and a column or several for each night."""

import datetime
from collections import Counter
from decimal import Decimal

from engine.words import gettext as _
from leagues.files import headings
from leagues.files.cells import is_date, is_figure, is_ordinal
from leagues.files.headings import Holds
from leagues.files.reader import Figures, Reader, SheetNight, cell_in, cells_in
from leagues.rules.arithmetic import ZERO
from spreadsheets.errors import Unreadable
from spreadsheets.rows import Row

_ABOUT_A_NIGHT = (Holds.DATE, Holds.ENTRIES, Holds.BUY_IN)


def read_grid(reader: Reader, grid: list[int]) -> list[SheetNight]:
    reader.warn_of_unread(set(grid))
    about = [(row, kind) for row in reader.rows if (kind := _tells_of_nights(reader, row, grid))]
    facts = {row.number: row for row, _kind in about}
    reader.cells.learn_date_order(
        cell_in(r, i) for r in [reader.top, *facts.values()] for i in grid
    )
    people = list(reader.people([row for row in reader.rows if row.number not in facts]))
    nights, seen = [], Counter[tuple[str, datetime.date | None]]()
    for heading, columns in _by_night(reader, grid, [row for row, _person in people]):
        night = reader.night(reader.top.number, heading)
        for row, kind in about:
            if cell := cell_in(row, min(columns.values())):
                reader.describe(night, kind, row.number, cell)
        seen[key := (night.name.casefold(), night.date)] += 1
        if seen[key] > 1:
            night.name = f"{night.name[:90] or night.date} ({seen[key]})"
        wanted = reader.as_asked(columns)
        for row, person in people:
            if own := cells_in(row, wanted):
                result = reader.result(row.number, person, own)
                if result and (result.place or result.points):
                    night.results.append(result)
                else:
                    reader.warnings.once(_("A 0 was read as a night not played."))
        nights.append(night)
    return nights


def _tells_of_nights(reader: Reader, row: Row, grid: list[int]) -> Holds | None:
    """A row such as “Entries”, or a second row of headings that has the dates."""
    index, first = next(iter(row.cells.items()))
    if index in grid:
        return Holds.DATE if is_date(first) else None
    if (kind := headings.holds(first)) not in _ABOUT_A_NIGHT:
        return None
    said = _("Row {row}, “{text}”, was read as telling of the nights, and not as a player.")
    reader.warnings.add(said, row=row.number, text=first)
    return kind


def _by_night(
    reader: Reader, grid: list[int], rows: list[Row]
) -> list[tuple[str, dict[Holds, int]]]:
    """Each night's heading and columns. It may have several: “Week 1 place”, “Week 1 KOs”."""
    headed = {index: headings.of_a_grid(reader.top.cells[index]) for index in grid}
    plain = [index for index, (_night, kind) in headed.items() if kind is None]
    figures = reader.figures or (_figures_in(reader, plain, rows) if plain else "")
    nights: list[tuple[str, dict[Holds, int]]] = []
    for index, (night, kind) in headed.items():
        kind = kind or (Holds.PLACE if figures == "places" else Holds.POINTS)
        if not nights or nights[-1][0] != night or kind in nights[-1][1]:
            nights.append((night, {}))
        nights[-1][1][kind] = index
    return nights


def _figures_in(reader: Reader, grid: list[int], rows: list[Row]) -> Figures:
    """1, 2, 3 may be places, or points for outlasting nobody, one player and two."""
    filled = [(row, i, cell) for row in rows for i in grid if (cell := cell_in(row, i))]
    if any(is_ordinal(cell) for _row, _index, cell in filled):
        return "places"
    values = [(row, i, reader.cells.points(row.number, cell)) for row, i, cell in filled]
    won = {index for _row, index, value in values if value == 1}
    if not won or any(value < 0 or value % 1 for _row, _index, value in values):
        return "points"
    sums: dict[int, Decimal] = dict.fromkeys((row.number for row in rows), ZERO)
    for row, _index, value in values:
        sums[row.number] += value
    total = reader.columns.get(Holds.TOTAL, reader.columns.get(Holds.POINTS))
    if total is not None and all(
        is_figure(cell := cell_in(row, total) or "0")
        and reader.cells.points(row.number, cell) == sums[row.number]
        for row in rows
    ):
        return "points"
    raise Unreadable(_("The figures could be finishing places or points. Choose which they are."))
