"""Reading a spreadsheet that has a row for each player, and one or more columns for each night."""

import datetime
from collections import Counter
from collections.abc import Sequence

from engine.translation import gettext as _
from leagues.files import headings
from leagues.files.cells import (
    CellParser,
    Figures,
    filled,
    is_date,
    is_empty,
    is_figure,
    is_ordinal,
)
from leagues.files.nights import SpreadsheetNight, check_size, read_details, read_night, read_result
from players.files.people import read_people
from spreadsheets.errors import Unreadable
from spreadsheets.grid import Grid
from spreadsheets.rows import Row, fold
from spreadsheets.sections import Section


def detail_in(row: Row) -> str | None:
    """Which detail of the nights a row gives: it is labelled “Entries” or the like, or is dates."""
    first, *rest = row.cells.values()
    role = "date" if all(map(is_date, row.cells.values())) else headings.result_role_of(first)
    if role not in ("date", "entries", "buy_in"):
        return None
    if role == "date" and headings.is_a_summary(first):  # such as “Updated 2026-03-15”
        return None
    is_a_surname = any(
        cell.isalpha() and not is_empty(cell) and fold(cell) != "free" for cell in rest
    )
    return None if is_a_surname else role


def read_night_columns(
    grid: Grid, section: Section, details: Sequence[Row], parser: CellParser, figures: Figures
) -> list[SpreadsheetNight]:
    dates = (cell for row in details for cell in row.cells.values())
    parser.learn_date_order([*section.headings.values(), *dates])
    people = list(read_people(grid, section))
    unsaid = figures or _places_or_points(grid, section, [row for row, _line in people], parser)
    nights, seen = [], Counter[tuple[str, datetime.date | None]]()
    for label, columns in _columns_by_night(section, unsaid):
        night = read_night(parser, min(grid.heading_rows, default=1), label)
        for row in details:
            cell = next(iter(filled(row, columns).values()), "")
            if cell and detail_in(row) == "date":
                night.date = parser.day(row.number, cell)
            elif cell:
                read_details(parser, row.number, night, {detail_in(row) or "": cell})
        seen[key := (night.name.casefold(), night.date)] += 1
        if seen[key] > 1:
            night.name = f"{night.name[:90] or night.date} ({seen[key]})"
        if figures == "places" and "place" in columns:
            columns.pop("points", None)
        for row, person in people:
            if values := filled(row, columns):
                result = read_result(parser, person, values)
                if result and (result.place or result.points):
                    night.results.append(result)
                else:
                    grid.warnings.once(_("A 0 was read as a night not played."))
        nights.append(night)
        check_size(nights)
    return nights


def _columns_by_night(section: Section, figures: Figures) -> list[tuple[str, dict[str, int]]]:
    """Each night's label and its columns by role, such as “Week 1 place” and “Week 1 KOs”."""
    nights: list[tuple[str, dict[str, int]]] = []
    for column, full_role in section.roles.items():
        if full_role not in headings.OF_ONE_NIGHT:
            continue
        role = full_role.removeprefix("night_").replace(
            "figures", figures.replace("places", "place")
        )
        label = headings.split_heading(section.headings.get(column, ""))[0]
        is_more_of_it = nights and (nights[-1][0] == label or role in ("knockouts", "won"))
        if not is_more_of_it or role in nights[-1][1]:
            nights.append((label, {}))
        nights[-1][1][role] = column
    return nights


def _places_or_points(
    grid: Grid, section: Section, rows: Sequence[Row], parser: CellParser
) -> Figures:
    """1, 2, 3 could be either. They are taken for points only if they add up to a Total column."""
    if len(said := {"night_place", "night_points"} & {*section.roles.values()}) == 1:
        return "places" if "night_place" in said else "points"  # as the other nights have
    rows = rows[:200]
    columns = {str(n): n for n, role in section.roles.items() if role == "night_figures"}
    cells = {row.number: filled(row, columns).values() for row in rows}
    if any(is_ordinal(cell) for own in cells.values() for cell in own):
        return "places"
    values = {
        number: [parser.points(number, cell) for cell in own] for number, own in cells.items()
    }
    every = [value for own in values.values() for value in own]
    if 1 not in every or any(value < 0 or value % 1 for value in every):
        return "points"
    whole_rows = [row for row in grid.rows if row.number in values]
    for column, heading in section.headings.items():
        if (headings.is_total(heading) or headings.role_of(heading) == "points") and all(
            is_figure(total := row.cells.get(column, "0"))
            and parser.points(row.number, total) == sum(values[row.number])
            for row in whole_rows
        ):
            return "points"
    raise Unreadable(_("The figures could be finishing places or points. Choose which they are."))
