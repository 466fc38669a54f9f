"""Reading past results: a row for each result, or a row for each player and columns for nights."""

import datetime
from collections.abc import Sequence
from itertools import pairwise

from engine.translation import gettext as _
from leagues.files import headings
from leagues.files.cells import CellParser, DateOrder, Figures, filled, is_date, is_empty, is_figure
from leagues.files.headings import OF_ONE_NIGHT, RESULTS
from leagues.files.night_columns import detail_in, read_night_columns
from leagues.files.nights import SpreadsheetNight, check_size, read_details, read_night, read_result
from players.files.headings import NAMING
from players.files.people import read_people
from spreadsheets.delimited import WHOLE_LINES, split_text
from spreadsheets.errors import Unreadable
from spreadsheets.grid import Grid, Subject
from spreadsheets.rows import HEADROOM, Row, Table
from spreadsheets.sections import Section, in_blocks, within_shape


def _split_at_commas(table: Table) -> None:
    """Lines such as “Ada, 1, 2” pass for a list of names, which results never are."""
    if table.separator == WHOLE_LINES:
        lines, table.rows = {row.number: row.text for row in table.rows}, []
        text = "\n".join(lines.get(number, "") for number in range(1, max(lines) + 1))
        split_text(f"sep=,\n{text}", LEAGUE_RESULTS.is_heading, table)


LEAGUE_RESULTS = Subject(
    "results",
    headings.ROLES,
    headings.role_of,
    sheet_title=r"result|league|season|points|ergebnis",
    essential=("name", "first_name", "last_name", "place", "points"),
    repeatable=OF_ONE_NIGHT,
    split_lines=_split_at_commas,
)


def read_results(
    grid: Grid, currency: str, locale: str, figures: Figures = "", dates: DateOrder = ""
) -> list[SpreadsheetNight]:
    """Return every night in the file, in its order. Raise Unreadable if anything is ambiguous."""
    parser = CellParser(currency, locale, grid.warnings, dates)
    parser.learn_decimal_mark(cell for row in grid.rows for cell in row.cells.values())
    nights = [night for night in _read_nights(grid, parser, figures) if night.results]
    if not nights:
        raise Unreadable(_("No results were found under the headings."))
    check_size(nights)
    return nights


def _read_nights(grid: Grid, parser: CellParser, figures: Figures) -> list[SpreadsheetNight]:
    position = _find_headings(grid.rows)
    labels, night_columns = ({}, []) if position is None else _read_headings(grid, position)
    top = max(grid.heading_rows, default=0)
    repeated = [row.cells for row in grid.rows if row.number in grid.heading_rows]
    others = [row for row in grid.rows if row.cells not in repeated]
    details = [row for row in others if detail_in(row) and row.number not in grid.choices.keep]
    detail_rows = {row.number for row in details}
    rows = list(within_shape(grid, [r for r in others if r.number > top], detail_in))
    rows = [row for row in rows if row.number not in detail_rows]
    for row in details:
        dates = [column for column, cell in row.cells.items() if is_date(cell)]
        if row.number <= top + 2 and (row.number > top or len(dates) > 1 or night_columns):
            night_columns += [n for n in dates if n not in night_columns and n in labels]
    roles = grid.assign(headings.guess_roles(labels, rows, night_columns), labels, rows)
    is_by_night = any(role in OF_ONE_NIGHT for role in roles.values())
    for row in others:
        if row.number in detail_rows and is_by_night:
            grid.heading_rows.add(row.number)
        elif row.number in detail_rows or row.number < top:
            grid.drop(row, quietly=len(row.cells) == 1 and row.number < top)
    if is_by_night:
        cut = (Row(r.number, {n: r.cells[n] for n in r.cells if n in roles}) for r in rows)
        return read_night_columns(grid, Section(labels, roles, list(cut)), details, parser, figures)
    if {"place", "points"}.isdisjoint(roles.values()):
        raise Unreadable(
            _(
                "There is no Place or Points column, and no column for a night such as “Week 1”. "
                "Choose the role of each column, or give it such a heading."
            )
        )
    nights: dict[tuple[str, datetime.date | None], SpreadsheetNight] = {}
    for section in in_blocks(grid, labels, roles, rows):
        _read_list(grid, section, parser, figures, nights)
    return list(nights.values())


def _find_headings(rows: Sequence[Row]) -> int | None:
    """The row with a heading for names, or else the last one above a name and some figures."""
    known = [[headings.role_of(cell) for cell in row.cells.values()] for row in rows[:HEADROOM]]
    named = [
        n for n, roles in enumerate(known) if len(roles) > 1 and (NAMING - {"nickname"}) & {*roles}
    ]
    if named := named or [n for n, roles in enumerate(known) if {"place", "points"} & {*roles}]:
        return max(named, key=lambda position: sum(map(bool, known[position])))
    for position, (row, below) in enumerate(pairwise(rows[:HEADROOM])):
        words = [n for n, cell in below.cells.items() if not (is_figure(cell) or is_empty(cell))]
        if len(words) == 1 and len(below.cells) > 1 and words[0] < max(row.cells):
            others = (cell for column, cell in row.cells.items() if column != words[0])
            # A name followed only by figures is the first player's row, and not the headings.
            if words[0] not in row.cells or not all(is_figure(c) or is_empty(c) for c in others):
                return position
    return None


def _read_headings(grid: Grid, position: int) -> tuple[dict[int, str], list[int]]:
    """The headings by column, and the columns that stand under a night in a row of their own.

    With “Week 1” above “Place” and “Points”, those become “Week 1 Place” and “Week 1 Points”.
    """
    rows = grid.rows
    lower = max(rows[position : position + 2], key=lambda row: len(_result_columns(row)))
    labels, columns = rows[position].cells | lower.cells, _result_columns(lower)
    grid.heading_rows |= {rows[position].number, lower.number}
    roles = [headings.role_of(cell) for cell in lower.cells.values()]
    is_complete = {"night", "date"} & {*roles} or any(
        map(headings.names_a_night, lower.cells.values())
    )
    is_repeated = len({headings.role_of(lower.cells[n]) for n in columns}) < len(columns)
    # Above a row that heads the names too, a lone date is a title.
    if not columns or is_complete or not (is_repeated or NAMING.isdisjoint(roles)):
        return labels, []
    for upper in rows[: rows.index(lower)]:
        above = {n: cell for n, cell in upper.cells.items() if n in columns}
        nights = [n for n, cell in above.items() if headings.names_a_night(cell)]
        if (
            not nights
            and is_repeated
            and len(above) > 1
            and not any(map(is_figure, above.values()))
        ):
            nights = list(above)  # such as venues
        if nights:
            grid.heading_rows.add(upper.number)
            starts = [*above, columns[-1] + 1]
            blocks = [[n for n in columns if start <= n < end] for start, end in pairwise(starts)]
            width = max(map(len, blocks[:-1] or blocks))  # what the last has over is the season's
            over = {n: block[0] for block in blocks for n in block[:width]}
            labels |= {n: f"{above[at]} {lower.cells[n].split()[-1]}" for n, at in over.items()}
            return labels, [n for n, start in over.items() if start in nights]
    return labels, []


def _result_columns(row: Row) -> list[int]:
    return [n for n, cell in row.cells.items() if headings.role_of(cell) in RESULTS]


def _read_list(
    grid: Grid,
    section: Section,
    parser: CellParser,
    figures: Figures,
    nights: dict[tuple[str, datetime.date | None], SpreadsheetNight],
) -> None:
    columns = dict(section.column_of)
    if figures == "places" and "place" in columns:
        columns.pop("points", None)
    elif figures == "points" and "points" not in columns:
        columns["points"] = columns.pop("place")  # under a heading such as “Result”
    if headings.is_total(heading := section.headings.get(columns.get("points", -1), "")):
        grid.warnings.once(_("“{text}” was read as points, of a single night."), text=heading)
    naming = {role: column for role, column in columns.items() if role in ("night", "date")}
    parser.learn_date_order(cell for row in section.rows for cell in filled(row, naming).values())
    name = day = ""
    for row, person in read_people(grid, section):
        values = filled(row, columns)
        # A night is often named on its first row alone.
        if values.get("night", name) != name or values.get("date", day) != day:
            name, day = values.get("night", ""), values.get("date", "")
        heading = section.headings.get(columns.get("night", -1), "").replace("_", " ")
        night = read_night(parser, row.number, name, day, heading)
        night = nights.setdefault((night.name.casefold(), night.date), night)
        read_details(parser, row.number, night, values)
        if result := read_result(parser, person, values):
            night.results.append(result)
        else:
            grid.drop(row)
