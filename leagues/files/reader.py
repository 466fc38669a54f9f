"""What the list and grid layouts of a results spreadsheet share: headings, people and results."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Literal

from engine.translation import gettext as _
from leagues.files import headings
from leagues.files.cells import CellParser, is_empty, is_figure, is_only_a_date
from leagues.files.headings import ColumnKind
from leagues.rules.arithmetic import ZERO
from players.files.columns import column_for, read_columns
from players.files.names import RosterLine
from spreadsheets.errors import Unreadable
from spreadsheets.rows import Row, Table, brief

Figures = Literal["", "places", "points"]
_NOT_A_NAME = "·"
_FULL_WIDTH_TO_ASCII = str.maketrans("０１２３４５６７８９．，－", "0123456789.,-")


@dataclass(frozen=True, slots=True)
class SpreadsheetResult:
    person: RosterLine
    place: int | None = None
    points: Decimal | None = None
    knockouts: Decimal = ZERO
    won_minor: int = 0


@dataclass(slots=True)
class SpreadsheetNight:
    name: str = ""
    date: datetime.date | None = None
    entries: int | None = None
    buy_in_minor: int = 0
    results: list[SpreadsheetResult] = field(default_factory=list)


class Reader:
    """Finds a table's headings, and reads people, nights and results from the rows below."""

    def __init__(self, table: Table, parser: CellParser, figures: Figures) -> None:
        self.table = table
        self.parser = parser
        self.figures = figures
        self.warnings = table.warnings
        if (located := headings.find(table.rows)) is None:
            raise Unreadable(
                _(
                    "No headings were found. Head the names Player, and the other columns "
                    "Date and Place, or give each night a column of its own."
                )
            )
        position, self.heading_row = located
        repeated = table.rows[position].cells  # a long list may repeat its headings
        self.rows = [row for row in table.rows[position + 1 :] if row.cells != repeated]
        parser.learn_decimal_mark(cell for row in self.rows for cell in row.cells.values())
        self.columns: dict[ColumnKind, int] = {}
        self.unknown_columns: list[int] = []
        for index, cell in self.heading_row.cells.items():
            kind = headings.kind_of(cell)
            # A column headed “Players” may have the players' names, or how many there were.
            if column_for(cell) and not (kind and self.has_figures(index)):
                continue
            if kind is None:
                self.unknown_columns.append(index)
            elif self.columns.setdefault(kind, index) != index and kind is not ColumnKind.OTHER:
                self._check_repeated_column(kind, index)

    def _check_repeated_column(self, kind: ColumnKind, index: int) -> None:
        """Refuse a second column of places or of points, since either could be the one meant."""
        if kind in (ColumnKind.PLACE, ColumnKind.POINTS):
            message = _(
                "Row {row}: “{one}” and “{other}” head the same thing. Keep one of them, "
                "or head each night’s column with its own name or date."
            )
            one, other = self.heading_row.cells[self.columns[kind]], self.heading_row.cells[index]
            raise Unreadable(message.format(row=self.heading_row.number, one=one, other=other))

    def has_figures(self, index: int) -> bool:
        """Whether most of a column's filled cells are figures."""
        filled = [cell for row in self.rows if (cell := cell_in(row, index))]
        return 2 * sum(map(is_figure, filled)) > len(filled)

    def people(self, rows: list[Row]) -> Iterator[tuple[Row, RosterLine]]:
        """Yield each player's row, using the roster reader, which skips totals and footers.

        The results' headings are masked, so that the roster reader takes none of them for names.
        """
        masked = Row(
            self.heading_row.number,
            self.heading_row.cells | dict.fromkeys(self.columns.values(), _NOT_A_NAME),
        )
        by_number = {row.number: row for row in rows}
        for person in read_columns(replace(self.table, rows=[masked, *rows]), 0):
            if (
                headings.kind_of(person.name) in (ColumnKind.TOTAL, ColumnKind.OTHER)
                and person.name.isalpha()
            ):
                self.warnings.left_out(by_number[person.row])
            else:
                yield by_number[person.row], person

    def warn_of_unread(self, read: set[int]) -> None:
        unread = {
            index: cell for index, cell in self.heading_row.cells.items() if index not in read
        }
        if names := [f"“{brief(cell)}”" for cell in unread.values() if not column_for(cell)]:
            self.warnings.add(
                _("Columns that were not read: {names}."), names=", ".join(names[:20])
            )

    def columns_to_read(self, columns: dict[ColumnKind, int]) -> dict[ColumnKind, int]:
        """Drop the columns that are not read, which include points if the user asked for places."""
        unread = {ColumnKind.TOTAL, ColumnKind.OTHER}
        if self.figures == "places" and ColumnKind.PLACE in columns:
            unread.add(ColumnKind.POINTS)
        return {kind: index for kind, index in columns.items() if kind not in unread}

    def result(
        self, row: int, person: RosterLine, cells: dict[ColumnKind, str]
    ) -> SpreadsheetResult | None:
        parser = self.parser
        place = parser.place(row, cells[ColumnKind.PLACE]) if ColumnKind.PLACE in cells else None
        points = (
            parser.points(row, cells[ColumnKind.POINTS]) if ColumnKind.POINTS in cells else None
        )
        if place is None and points is None:
            return None
        knockouts = parser.knockouts(row, cells.get(ColumnKind.KNOCKOUTS, "0"))
        won = parser.minor(row, cells[ColumnKind.WON]) if ColumnKind.WON in cells else 0
        return SpreadsheetResult(person, place, points, knockouts, won)

    def night(
        self, row: int, name: str, day: str = "", column: int | None = None
    ) -> SpreadsheetNight:
        """Start a night from its name and date cells. `column` is where its name was found.

        A night that is only a number is named after that column's heading, as in “Week 3”.
        """
        date = self.parser.day(row, day or name)
        if day and date is None:
            message = _(
                "“{text}” is no date with a year, so it is kept as part of the night’s name."
            )
            self.warnings.once(message, text=brief(day))
        if date and not day and is_only_a_date(name):
            name = ""
        elif number := re.fullmatch(r"0*([0-9]{1,4})(?:[.,]0+)?", name):
            word = (
                _("Night") if column is None else self.heading_row.cells[column].split()[0].title()
            )
            name = f"{word} {number[1]}"
        return SpreadsheetNight(f"{name} {'' if date else day}".strip()[:100], date)

    def set_detail(self, night: SpreadsheetNight, kind: ColumnKind, row: int, cell: str) -> None:
        if kind is ColumnKind.ENTRIES:
            night.entries = self.parser.count(row, cell) or None
        elif kind is ColumnKind.BUY_IN:
            night.buy_in_minor = self.parser.minor(row, cell)
        else:
            night.date = self.parser.day(row, cell)


def cells_in(row: Row, columns: dict[ColumnKind, int]) -> dict[ColumnKind, str]:
    return {kind: cell for kind, index in columns.items() if (cell := cell_in(row, index))}


def cell_in(row: Row, index: int) -> str:
    cell = row.cells.get(index, "").translate(_FULL_WIDTH_TO_ASCII)
    return "" if is_empty(cell) else cell
