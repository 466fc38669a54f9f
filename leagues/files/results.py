"""Read past results: a row for each result, or a grid of players and nights."""

import datetime
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Literal

from engine.words import gettext as _
from leagues.files import headings
from leagues.files.cells import (
    Cells,
    DateOrder,
    is_date,
    is_empty,
    is_figure,
    is_only_a_date,
    is_ordinal,
    tells_a_night,
)
from leagues.files.headings import Holds
from leagues.rules.arithmetic import ZERO
from tournaments.files.delimited import WHOLE_LINES, split_text
from tournaments.files.errors import MAX_FILE_ROWS, TooLarge, Unreadable
from tournaments.files.names import RosterLine
from tournaments.files.player_columns import column_for, read_columns
from tournaments.files.rows import Row, Table, brief
from tournaments.files.sniffing import read_table

Figures = Literal["", "places", "points"]
MOST_NIGHTS = 500
_SHEET_TITLE = re.compile(r"result|league|season|points|ergebnis")
_ABOUT_A_NIGHT = (Holds.DATE, Holds.ENTRIES, Holds.BUY_IN)
_NOT_A_NAME = "·"
_NARROW = str.maketrans("０１２３４５６７８９．，－", "0123456789.,-")


@dataclass(frozen=True, slots=True)
class SheetResult:
    person: RosterLine
    place: int | None = None
    points: Decimal | None = None
    knockouts: Decimal = ZERO
    won_minor: int = 0


@dataclass(slots=True)
class SheetNight:
    name: str = ""
    date: datetime.date | None = None
    entries: int | None = None
    buy_in_minor: int = 0
    results: list[SheetResult] = field(default_factory=list)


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
    reader = _Reader(table, Cells(currency, locale, table.warnings, dates), figures)
    nights = [night for night in reader.nights() if night.results]
    if not nights:
        raise Unreadable(_("No results were found under the headings."))
    if len(nights) > MOST_NIGHTS or sum(len(night.results) for night in nights) > MAX_FILE_ROWS:
        said = _("The file has over {nights} nights or {results:,} results. Split it by season.")
        raise TooLarge(said.format(nights=MOST_NIGHTS, results=MAX_FILE_ROWS))
    return Sheet(nights, table.warnings.as_list())


class _Reader:
    def __init__(self, table: Table, cells: Cells, figures: Figures) -> None:
        self.table, self.cells, self.figures, self.warnings = table, cells, figures, table.warnings
        if (found := headings.find(table.rows)) is None:
            raise Unreadable(
                _(
                    "No headings were found. Head the names Player, and the other columns "
                    "Date and Place, or give each night a column of its own."
                )
            )
        position, self.top = found
        repeated = table.rows[position].cells
        self.rows = [row for row in table.rows[position + 1 :] if row.cells != repeated]
        cells.learn_point(cell for row in self.rows for cell in row.cells.values())
        self.columns: dict[Holds, int] = {}
        self.unknown: list[int] = []
        for index, cell in self.top.cells.items():
            kind = headings.holds(cell)
            # “Players” heads either their names or their number.
            if column_for(cell) and not (kind and self._has_figures(index)):
                continue
            if kind is None:
                self.unknown.append(index)
            elif self.columns.setdefault(kind, index) != index and kind is not Holds.OTHER:
                self._check_twins(kind, index)

    def _check_twins(self, kind: Holds, index: int) -> None:
        if kind in (Holds.PLACE, Holds.POINTS):
            said = _(
                "Row {row}: “{one}” and “{other}” head the same thing. Keep one of them, "
                "or head each night’s column with its own name or date."
            )
            one, other = self.top.cells[self.columns[kind]], self.top.cells[index]
            raise Unreadable(said.format(row=self.top.number, one=one, other=other))

    def nights(self) -> list[SheetNight]:
        has_figures = self.columns.keys() & {Holds.PLACE, Holds.POINTS}
        if has_figures and self.columns.keys() & {Holds.NIGHT, Holds.DATE}:
            return self._long()
        # Beside a Rank or Points column, other figures may be one night's rebuys or chips.
        grid = [index for index in self.unknown if self._has_figures(index)]
        added_up = Holds.TOTAL in self.columns and len(grid) > 1
        if nightly := [i for i in self.unknown if tells_a_night(self.top.cells[i])]:
            return self._wide(sorted({*grid, *nightly}))
        if added_up or (grid and not has_figures):
            return self._wide(grid)
        if not has_figures and Holds.TOTAL in self.columns:  # standings that are carried over
            self.columns[Holds.POINTS] = self.columns.pop(Holds.TOTAL)
        elif not has_figures:
            said = _("Row {row} has no heading Place or Points, and no column for a night.")
            raise Unreadable(said.format(row=self.top.number))
        return self._long()

    def _has_figures(self, index: int) -> bool:
        filled = [cell for row in self.rows if (cell := _filled(row, index))]
        return 2 * sum(map(is_figure, filled)) > len(filled)

    def _people(self, rows: list[Row]) -> Iterator[tuple[Row, RosterLine]]:
        """The roster reader knows names, totals and footers. It is not shown the other headings."""
        top = Row(
            self.top.number, self.top.cells | dict.fromkeys(self.columns.values(), _NOT_A_NAME)
        )
        by_number = {row.number: row for row in rows}
        for person in read_columns(replace(self.table, rows=[top, *rows]), 0):
            if headings.holds(person.name) in (Holds.TOTAL, Holds.OTHER) and person.name.isalpha():
                self.warnings.left_out(by_number[person.row])
            else:
                yield by_number[person.row], person

    def _warn_of_unread(self, read: set[int]) -> None:
        unread = {i: cell for i, cell in self.top.cells.items() if i not in read}
        if names := [f"“{brief(cell)}”" for cell in unread.values() if not column_for(cell)]:
            self.warnings.add(
                _("Columns that were not read: {names}."), names=", ".join(names[:20])
            )

    def _as_asked(self, columns: dict[Holds, int]) -> dict[Holds, int]:
        """Asking for places leaves out any points that are beside them."""
        unread = {Holds.TOTAL, Holds.OTHER}
        if self.figures == "places" and Holds.PLACE in columns:
            unread.add(Holds.POINTS)
        return {kind: index for kind, index in columns.items() if kind not in unread}

    def _long(self) -> list[SheetNight]:
        columns = self._as_asked(self.columns)
        if self.figures == "points" and Holds.POINTS not in columns:  # under “Result”, say
            columns[Holds.POINTS] = columns.pop(Holds.PLACE)
        self._warn_of_unread(set(columns.values()))
        telling = [columns[kind] for kind in (Holds.NIGHT, Holds.DATE) if kind in columns]
        self.cells.learn_date_order(_filled(row, index) for row in self.rows for index in telling)
        nights: dict[tuple[str, datetime.date | None], SheetNight] = {}
        name = day = ""
        for row, person in self._people(self.rows):
            own = _own(row, columns)
            # A night is often named on its first row alone.
            if own.get(Holds.NIGHT, name) != name or own.get(Holds.DATE, day) != day:
                name, day = own.get(Holds.NIGHT, ""), own.get(Holds.DATE, "")
            night = self._night(row.number, name, day, columns.get(Holds.NIGHT))
            night = nights.setdefault((night.name.casefold(), night.date), night)
            for kind in own.keys() & {Holds.ENTRIES, Holds.BUY_IN}:
                self._describe(night, kind, row.number, own[kind])
            if result := self._result(row.number, person, own):
                night.results.append(result)
            else:
                self.warnings.left_out(row)
        return list(nights.values())

    def _result(self, row: int, person: RosterLine, own: dict[Holds, str]) -> SheetResult | None:
        cells = self.cells
        place = cells.place(row, own[Holds.PLACE]) if Holds.PLACE in own else None
        points = cells.points(row, own[Holds.POINTS]) if Holds.POINTS in own else None
        if place is None and points is None:
            return None
        knockouts = cells.knockouts(row, own.get(Holds.KNOCKOUTS, "0"))
        won = cells.minor(row, own[Holds.WON]) if Holds.WON in own else 0
        return SheetResult(person, place, points, knockouts, won)

    def _night(self, row: int, name: str, day: str = "", column: int | None = None) -> SheetNight:
        date = self.cells.day(row, day or name)
        if day and date is None:
            said = _("“{text}” is no date with a year, so it is kept as part of the night’s name.")
            self.warnings.once(said, text=brief(day))
        if date and not day and is_only_a_date(name):
            name = ""
        elif number := re.fullmatch(r"0*([0-9]{1,4})(?:[.,]0+)?", name):
            word = _("Night") if column is None else self.top.cells[column].split()[0].title()
            name = f"{word} {number[1]}"
        return SheetNight(f"{name} {'' if date else day}".strip()[:100], date)

    def _describe(self, night: SheetNight, kind: Holds, row: int, cell: str) -> None:
        if kind is Holds.ENTRIES:
            night.entries = self.cells.count(row, cell) or None
        elif kind is Holds.BUY_IN:
            night.buy_in_minor = self.cells.minor(row, cell)
        else:
            night.date = self.cells.day(row, cell)

    def _wide(self, grid: list[int]) -> list[SheetNight]:
        self._warn_of_unread(set(grid))
        about = [(row, kind) for row in self.rows if (kind := self._tells_of_nights(row, grid))]
        facts = {row.number: row for row, _kind in about}
        self.cells.learn_date_order(
            _filled(r, i) for r in [self.top, *facts.values()] for i in grid
        )
        people = list(self._people([row for row in self.rows if row.number not in facts]))
        nights, seen = [], Counter[tuple[str, datetime.date | None]]()
        for heading, columns in self._by_night(grid, [row for row, _person in people]):
            night = self._night(self.top.number, heading)
            for row, kind in about:
                if cell := _filled(row, min(columns.values())):
                    self._describe(night, kind, row.number, cell)
            seen[key := (night.name.casefold(), night.date)] += 1
            if seen[key] > 1:
                night.name = f"{night.name[:90] or night.date} ({seen[key]})"
            wanted = self._as_asked(columns)
            for row, person in people:
                if own := _own(row, wanted):
                    result = self._result(row.number, person, own)
                    if result and (result.place or result.points):
                        night.results.append(result)
                    else:
                        self.warnings.once(_("A 0 was read as a night not played."))
            nights.append(night)
        return nights

    def _tells_of_nights(self, row: Row, grid: list[int]) -> Holds | None:
        """A row such as “Entries”, or a second row of headings that has the dates."""
        index, first = next(iter(row.cells.items()))
        if index in grid:
            return Holds.DATE if is_date(first) else None
        if (kind := headings.holds(first)) not in _ABOUT_A_NIGHT:
            return None
        said = _("Row {row}, “{text}”, was read as telling of the nights, and not as a player.")
        self.warnings.add(said, row=row.number, text=first)
        return kind

    def _by_night(self, grid: list[int], rows: list[Row]) -> list[tuple[str, dict[Holds, int]]]:
        """Each night's heading and columns. It may have several: “Week 1 place”, “Week 1 KOs”."""
        headed = {index: headings.of_a_grid(self.top.cells[index]) for index in grid}
        plain = [index for index, (_night, kind) in headed.items() if kind is None]
        figures = self.figures or (self._figures_in(plain, rows) if plain else "")
        nights: list[tuple[str, dict[Holds, int]]] = []
        for index, (night, kind) in headed.items():
            kind = kind or (Holds.PLACE if figures == "places" else Holds.POINTS)
            if not nights or nights[-1][0] != night or kind in nights[-1][1]:
                nights.append((night, {}))
            nights[-1][1][kind] = index
        return nights

    def _figures_in(self, grid: list[int], rows: list[Row]) -> Figures:
        """1, 2, 3 may be places, or points for outlasting nobody, one player and two."""
        filled = [(row, i, cell) for row in rows for i in grid if (cell := _filled(row, i))]
        if any(is_ordinal(cell) for _row, _index, cell in filled):
            return "places"
        values = [(row, i, self.cells.points(row.number, cell)) for row, i, cell in filled]
        won = {index for _row, index, value in values if value == 1}
        if not won or any(value < 0 or value % 1 for _row, _index, value in values):
            return "points"
        sums: dict[int, Decimal] = dict.fromkeys((row.number for row in rows), ZERO)
        for row, _index, value in values:
            sums[row.number] += value
        total = self.columns.get(Holds.TOTAL, self.columns.get(Holds.POINTS))
        if total is not None and all(
            is_figure(cell := _filled(row, total) or "0")
            and self.cells.points(row.number, cell) == sums[row.number]
            for row in rows
        ):
            return "points"
        raise Unreadable(
            _("The figures could be finishing places or points. Choose which they are.")
        )


def _own(row: Row, columns: dict[Holds, int]) -> dict[Holds, str]:
    return {kind: cell for kind, index in columns.items() if (cell := _filled(row, index))}


def _filled(row: Row, index: int) -> str:
    cell = row.cells.get(index, "").translate(_NARROW)
    return "" if is_empty(cell) else cell
