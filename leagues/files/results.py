"""Read past results: a row for each result, or a grid of players and nights."""

import datetime
import re
from dataclasses import dataclass

from engine.words import gettext as _
from leagues.files import headings
from leagues.files.cells import Cells, DateOrder, tells_a_night
from leagues.files.grid import read_grid
from leagues.files.headings import Holds
from leagues.files.reader import Figures, Reader, SheetNight, cell_in, cells_in
from spreadsheets.delimited import WHOLE_LINES, split_text
from spreadsheets.errors import MAX_FILE_ROWS, TooLarge, Unreadable
from spreadsheets.sniffing import read_table

MOST_NIGHTS = 500
_SHEET_TITLE = re.compile(r"result|league|season|points|ergebnis")


@dataclass(frozen=True, slots=True)
class Sheet:
    nights: list[SheetNight]
    warnings: list[str]


def read_results(
    data: bytes, currency: str, locale: str, figures: Figures = "", dates: DateOrder = ""
) -> Sheet:
    """Every night in the file, in its order, or Unreadable. Nothing ambiguous is guessed."""
    table = read_table(data, headings.is_heading, _SHEET_TITLE)
    if table.separator == WHOLE_LINES:  # “Ada, 1, 2” passes for a list of names
        lines, table.rows = {row.number: row.text for row in table.rows}, []
        text = "\n".join(lines.get(number, "") for number in range(1, max(lines) + 1))
        split_text(f"sep=,\n{text}", headings.is_heading, table)
    reader = Reader(table, Cells(currency, locale, table.warnings, dates), figures)
    nights = [night for night in _nights(reader) if night.results]
    if not nights:
        raise Unreadable(_("No results were found under the headings."))
    if len(nights) > MOST_NIGHTS or sum(len(night.results) for night in nights) > MAX_FILE_ROWS:
        said = _("The file has over {nights} nights or {results:,} results. Split it by season.")
        raise TooLarge(said.format(nights=MOST_NIGHTS, results=MAX_FILE_ROWS))
    return Sheet(nights, table.warnings.as_list())


def _nights(reader: Reader) -> list[SheetNight]:
    has_figures = reader.columns.keys() & {Holds.PLACE, Holds.POINTS}
    if has_figures and reader.columns.keys() & {Holds.NIGHT, Holds.DATE}:
        return _read_list(reader)
    # Beside a Rank or Points column, other figures may be one night's rebuys or chips.
    grid = [index for index in reader.unknown if reader.has_figures(index)]
    added_up = Holds.TOTAL in reader.columns and len(grid) > 1
    if nightly := [i for i in reader.unknown if tells_a_night(reader.top.cells[i])]:
        return read_grid(reader, sorted({*grid, *nightly}))
    if added_up or (grid and not has_figures):
        return read_grid(reader, grid)
    if not has_figures and Holds.TOTAL in reader.columns:  # standings that are carried over
        reader.columns[Holds.POINTS] = reader.columns.pop(Holds.TOTAL)
    elif not has_figures:
        said = _("Row {row} has no heading Place or Points, and no column for a night.")
        raise Unreadable(said.format(row=reader.top.number))
    return _read_list(reader)


def _read_list(reader: Reader) -> list[SheetNight]:
    columns = reader.as_asked(reader.columns)
    if reader.figures == "points" and Holds.POINTS not in columns:  # under “Result”, say
        columns[Holds.POINTS] = columns.pop(Holds.PLACE)
    reader.warn_of_unread(set(columns.values()))
    telling = [columns[kind] for kind in (Holds.NIGHT, Holds.DATE) if kind in columns]
    reader.cells.learn_date_order(cell_in(row, index) for row in reader.rows for index in telling)
    nights: dict[tuple[str, datetime.date | None], SheetNight] = {}
    name = day = ""
    for row, person in reader.people(reader.rows):
        own = cells_in(row, columns)
        # A night is often named on its first row alone.
        if own.get(Holds.NIGHT, name) != name or own.get(Holds.DATE, day) != day:
            name, day = own.get(Holds.NIGHT, ""), own.get(Holds.DATE, "")
        night = reader.night(row.number, name, day, columns.get(Holds.NIGHT))
        night = nights.setdefault((night.name.casefold(), night.date), night)
        for kind in own.keys() & {Holds.ENTRIES, Holds.BUY_IN}:
            reader.describe(night, kind, row.number, own[kind])
        if result := reader.result(row.number, person, own):
            night.results.append(result)
        else:
            reader.warnings.left_out(row)
    return list(nights.values())
