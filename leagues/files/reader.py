"""What both layouts of a results sheet share: its headings, people, nights and results."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Literal

from engine.words import gettext as _
from leagues.files import headings
from leagues.files.cells import Cells, is_empty, is_figure, is_only_a_date
from leagues.files.headings import Holds
from leagues.rules.arithmetic import ZERO
from players.files.columns import column_for, read_columns
from players.files.names import RosterLine
from spreadsheets.errors import Unreadable
from spreadsheets.rows import Row, Table, brief

Figures = Literal["", "places", "points"]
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


class Reader:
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
            if column_for(cell) and not (kind and self.has_figures(index)):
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

    def has_figures(self, index: int) -> bool:
        filled = [cell for row in self.rows if (cell := cell_in(row, index))]
        return 2 * sum(map(is_figure, filled)) > len(filled)

    def people(self, rows: list[Row]) -> Iterator[tuple[Row, RosterLine]]:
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

    def warn_of_unread(self, read: set[int]) -> None:
        unread = {i: cell for i, cell in self.top.cells.items() if i not in read}
        if names := [f"“{brief(cell)}”" for cell in unread.values() if not column_for(cell)]:
            self.warnings.add(
                _("Columns that were not read: {names}."), names=", ".join(names[:20])
            )

    def as_asked(self, columns: dict[Holds, int]) -> dict[Holds, int]:
        """Asking for places leaves out any points that are beside them."""
        unread = {Holds.TOTAL, Holds.OTHER}
        if self.figures == "places" and Holds.PLACE in columns:
            unread.add(Holds.POINTS)
        return {kind: index for kind, index in columns.items() if kind not in unread}

    def result(self, row: int, person: RosterLine, own: dict[Holds, str]) -> SheetResult | None:
        cells = self.cells
        place = cells.place(row, own[Holds.PLACE]) if Holds.PLACE in own else None
        points = cells.points(row, own[Holds.POINTS]) if Holds.POINTS in own else None
        if place is None and points is None:
            return None
        knockouts = cells.knockouts(row, own.get(Holds.KNOCKOUTS, "0"))
        won = cells.minor(row, own[Holds.WON]) if Holds.WON in own else 0
        return SheetResult(person, place, points, knockouts, won)

    def night(self, row: int, name: str, day: str = "", column: int | None = None) -> SheetNight:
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

    def describe(self, night: SheetNight, kind: Holds, row: int, cell: str) -> None:
        if kind is Holds.ENTRIES:
            night.entries = self.cells.count(row, cell) or None
        elif kind is Holds.BUY_IN:
            night.buy_in_minor = self.cells.minor(row, cell)
        else:
            night.date = self.cells.day(row, cell)


def cells_in(row: Row, columns: dict[Holds, int]) -> dict[Holds, str]:
    return {kind: cell for kind, index in columns.items() if (cell := cell_in(row, index))}


def cell_in(row: Row, index: int) -> str:
    cell = row.cells.get(index, "").translate(_NARROW)
    return "" if is_empty(cell) else cell
