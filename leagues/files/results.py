"""Reading past results, from a list with a row for each or a grid of players and nights."""

import datetime
import re
from dataclasses import dataclass

from engine.translation import gettext as _
from leagues.files import headings
from leagues.files.cells import CellParser, DateOrder, may_name_a_night
from leagues.files.grid import read_grid
from leagues.files.headings import ColumnKind
from leagues.files.reader import Figures, Reader, SpreadsheetNight, cell_in, cells_in
from spreadsheets.delimited import WHOLE_LINES, split_text
from spreadsheets.errors import MAX_FILE_ROWS, TooLarge, Unreadable
from spreadsheets.reading import read_table

MOST_NIGHTS = 500
_WORKSHEET_TITLE = re.compile(r"result|league|season|points|ergebnis")


@dataclass(frozen=True, slots=True)
class Spreadsheet:
    """The nights that were read from one file."""

    nights: list[SpreadsheetNight]
    warnings: list[str]


def read_results(
    data: bytes, currency: str, locale: str, figures: Figures = "", dates: DateOrder = ""
) -> Spreadsheet:
    """Return every night in the file, in its order. Raise Unreadable if anything is ambiguous."""
    table = read_table(data, headings.is_heading, _WORKSHEET_TITLE)
    if table.separator == WHOLE_LINES:
        # Lines such as “Ada, 1, 2” were taken for a list of names, so split them at the commas.
        lines, table.rows = {row.number: row.text for row in table.rows}, []
        text = "\n".join(lines.get(number, "") for number in range(1, max(lines) + 1))
        split_text(f"sep=,\n{text}", headings.is_heading, table)
    reader = Reader(table, CellParser(currency, locale, table.warnings, dates), figures)
    nights = [night for night in _read_nights(reader) if night.results]
    if not nights:
        raise Unreadable(_("No results were found under the headings."))
    if len(nights) > MOST_NIGHTS or sum(len(night.results) for night in nights) > MAX_FILE_ROWS:
        message = _("The file has over {nights} nights or {results:,} results. Split it by season.")
        raise TooLarge(message.format(nights=MOST_NIGHTS, results=MAX_FILE_ROWS))
    return Spreadsheet(nights, table.warnings.as_list())


def _read_nights(reader: Reader) -> list[SpreadsheetNight]:
    """Decide from the headings whether the layout is a list or a grid, and read it."""
    has_results = reader.columns.keys() & {ColumnKind.PLACE, ColumnKind.POINTS}
    if has_results and reader.columns.keys() & {ColumnKind.NIGHT, ColumnKind.DATE}:
        return _read_list(reader)
    # Beside a Rank or Points column, other figures may be one night's rebuys or chips.
    grid = [index for index in reader.unknown_columns if reader.has_figures(index)]
    has_totals = ColumnKind.TOTAL in reader.columns and len(grid) > 1
    if night_columns := [
        index
        for index in reader.unknown_columns
        if may_name_a_night(reader.heading_row.cells[index])
    ]:
        return read_grid(reader, sorted({*grid, *night_columns}))
    if has_totals or (grid and not has_results):
        return read_grid(reader, grid)
    if (
        not has_results and ColumnKind.TOTAL in reader.columns
    ):  # standings carried over, as one night
        reader.columns[ColumnKind.POINTS] = reader.columns.pop(ColumnKind.TOTAL)
    elif not has_results:
        message = _("Row {row} has no heading Place or Points, and no column for a night.")
        raise Unreadable(message.format(row=reader.heading_row.number))
    return _read_list(reader)


def _read_list(reader: Reader) -> list[SpreadsheetNight]:
    columns = reader.columns_to_read(reader.columns)
    if reader.figures == "points" and ColumnKind.POINTS not in columns:
        # The user says that a column with a heading such as “Result” has points, not places.
        columns[ColumnKind.POINTS] = columns.pop(ColumnKind.PLACE)
    reader.warn_of_unread(set(columns.values()))
    night_columns = [
        columns[kind] for kind in (ColumnKind.NIGHT, ColumnKind.DATE) if kind in columns
    ]
    reader.parser.learn_date_order(
        cell_in(row, index) for row in reader.rows for index in night_columns
    )
    nights: dict[tuple[str, datetime.date | None], SpreadsheetNight] = {}
    name = day = ""
    for row, person in reader.people(reader.rows):
        cells = cells_in(row, columns)
        # A night is often named on its first row alone.
        if cells.get(ColumnKind.NIGHT, name) != name or cells.get(ColumnKind.DATE, day) != day:
            name, day = cells.get(ColumnKind.NIGHT, ""), cells.get(ColumnKind.DATE, "")
        night = reader.night(row.number, name, day, columns.get(ColumnKind.NIGHT))
        night = nights.setdefault((night.name.casefold(), night.date), night)
        for kind in cells.keys() & {ColumnKind.ENTRIES, ColumnKind.BUY_IN}:
            reader.set_detail(night, kind, row.number, cells[kind])
        if result := reader.result(row.number, person, cells):
            night.results.append(result)
        else:
            reader.warnings.left_out(row)
    return list(nights.values())
