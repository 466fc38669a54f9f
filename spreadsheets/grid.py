"""A file as a grid, with a role for each column. Every import starts from one.

A reader assigns the roles that it is sure of, and says which rows it leaves out. The user's choices
override both. The grid keeps what was decided, for the preview to show.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count, product
from string import ascii_uppercase
from typing import Annotated, Any

from pydantic import BaseModel, Field

from engine.translation import gettext as _
from spreadsheets.decoding import decode
from spreadsheets.delimited import split_text
from spreadsheets.errors import MAX_BYTES, MAX_FILE_ROWS, TooLarge, Unreadable
from spreadsheets.rows import HEADROOM, MAX_COLUMNS, Row, Table, Warnings, brief, fold

Roles = dict[int, str]  # by column, from 0
NO_ROLE = "none"
MOST_NAMED = 20  # columns in a warning

LETTERS = ["".join(name) for size in (1, 2, 3) for name in product(ascii_uppercase, repeat=size)]
RowNumbers = Annotated[list[int], Field(max_length=MAX_FILE_ROWS)]


class Choices(BaseModel):
    sheet: str = Field(default="", description="The name of the workbook's sheet to read")
    encoding: str = Field(default="", description="Such as `cp1250`, if it is detected wrongly")
    column: list[Annotated[str, Field(pattern=r"^[A-Z]{1,3}:[a-z_]{1,30}$")]] = Field(
        default=[],
        max_length=MAX_COLUMNS,
        description="A column's letter and its role, as in `C:name`. `C:none` leaves it out",
    )
    skip: RowNumbers = Field(default=[], description="The number of a row to leave out")
    keep: RowNumbers = Field(default=[], description="A row to read, though it would be left out")


class ColumnRead(BaseModel):
    letter: str
    heading: str
    role: str


class GridRead(BaseModel):
    """What an API answer says of the file that it read."""

    sheets: list[str] = Field(description="A workbook's sheets, the one that was read first")
    columns: list[ColumnRead]
    warnings: list[str]


@dataclass(frozen=True)
class Subject:
    """What a file is imported as, such as a roster."""

    name: str
    roles: Mapping[str, str]  # with their labels
    role_of: Callable[[str], str | None]  # a heading
    sheet_title: str  # a pattern for the likeliest sheet of a workbook
    essential: Collection[str] = ()  # roles that it would be wrong to take the first column for
    repeatable: Collection[str] = ()  # roles that several columns can have
    split_lines: Callable[[Table], None] = lambda table: None  # further than the separator does

    def open(self, data: bytes, choices: Choices) -> "Grid":
        return self.grid_of(self.tables_in(data, choices.encoding), choices)

    def tables_in(self, data: bytes, encoding: str) -> list[Table]:
        """Each sheet that has anything in it. The bytes say what kind of file it is."""
        if len(data) > MAX_BYTES:
            message = _("The file is over {size} MB. Keep only the rows and columns you need.")
            raise TooLarge(message.format(size=MAX_BYTES // 2**20))
        if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            from spreadsheets.workbook import read_workbook  # late, as it loads 25 MB

            tables = read_workbook(data)
        else:
            tables = [Table()]
            split_text(decode(data, encoding, tables[0]), self.is_heading, tables[0])
        if not (tables := [table for table in tables if table.rows]):
            raise Unreadable(_("The file is empty. Choose another, or paste the text."))
        return tables

    def grid_of(self, tables: Sequence[Table], choices: Choices) -> "Grid":
        titles = [table.title for table in tables]
        if choices.sheet and choices.sheet not in titles:
            raise Unreadable(_("The file has no sheet “{name}”.").format(name=brief(choices.sheet)))
        table = tables[titles.index(choices.sheet)] if choices.sheet else max(tables, key=self._fit)
        if len(tables) > 1 and not choices.sheet:
            table.warnings.add(
                _("Only the sheet “{sheet}” was read, not {others}."),
                sheet=brief(table.title),
                others=brief(", ".join(f"“{title}”" for title in titles if title != table.title)),
            )
        self.split_lines(table)
        return Grid(self, table, titles, choices)

    def is_heading(self, cell: str) -> bool:
        return self.role_of(cell) is not None

    def _fit(self, table: Table) -> tuple[bool, bool, int]:
        top = (cell for row in table.rows[:HEADROOM] for cell in row.cells.values())
        headed, titled = (
            any(map(self.is_heading, top)),
            re.search(self.sheet_title, fold(table.title)),
        )
        return headed, bool(titled), 0 if headed else len(table.rows)


@dataclass
class Grid:
    subject: Subject
    table: Table
    sheets: list[str]
    choices: Choices
    # What the reader has decided. If the file has several tables, the roles are the first one's.
    heading_rows: set[int] = field(default_factory=set)
    left_out: set[int] = field(default_factory=set)
    headings: Mapping[int, str] = field(default_factory=dict)
    guessed: Roles = field(default_factory=dict)
    roles: Roles | None = None
    _dropped: set[int] = field(default_factory=set)

    @cached_property
    def rows(self) -> list[Row]:
        """All but those that the user has left out."""
        skipped = set(self.choices.skip)
        return [row for row in self.table.rows if row.number not in skipped]

    @cached_property
    def filled_rows(self) -> set[int]:
        return {row.number for row in self.table.rows} | self.table.ruled_lines

    @cached_property
    def columns(self) -> list[int]:
        return sorted({column for row in self.table.rows for column in row.cells})

    @cached_property
    def chosen(self) -> Roles:
        chosen = {}
        for letter, role in (choice.split(":") for choice in self.choices.column):
            if role != NO_ROLE and role not in self.subject.roles:
                message = _("A column cannot have the role “{role}”. The roles are {roles}.")
                roles = ", ".join([*self.subject.roles, NO_ROLE])
                raise Unreadable(message.format(role=role, roles=roles))
            if LETTERS.index(letter) not in self.columns:
                raise Unreadable(_("The file has no column {letter}.").format(letter=letter))
            chosen[LETTERS.index(letter)] = role
        return chosen

    @property
    def warnings(self) -> Warnings:
        return self.table.warnings

    def drop(self, row: Row, quietly: bool = False) -> None:
        """Leave out a row that cannot be read, and say so."""
        self.left_out.add(row.number)
        if row.number not in self._dropped and (not quietly or row.number in self.choices.keep):
            message = _("Row {row} was left out: “{text}”.")
            self.warnings.add(message, row=row.number, text=brief(row.text))
        self._dropped.add(row.number)

    def leaves_out(self, row: Row, quietly: bool = False) -> bool:
        """Drop a row that seems not to belong, unless the user has asked to keep it."""
        self.left_out.add(row.number)
        if is_dropped := row.number not in self.choices.keep:
            self.drop(row, quietly)
        return is_dropped

    def assign(self, guessed: Roles, headings: Mapping[int, str], rows: Iterable[Row]) -> Roles:
        """Settle the roles of a table's columns, and warn of any that is left without one."""
        chosen, is_first = self.chosen, self.roles is None
        if is_first:
            self.headings, self.guessed = headings, guessed
        else:  # a later table may have the same headings in another order
            by_heading = {self.headings.get(column): role for column, role in chosen.items()}
            chosen = {n: by_heading[text] for n, text in headings.items() if text in by_heading}
        roles = {n: role for n, role in sorted((guessed | chosen).items()) if role != NO_ROLE}
        if is_first:
            self.roles = roles
        if len(blocks(roles, headings)) == 1:
            self._drop_repeats(roles, chosen, headings)
        self._warn_of_unread(roles.keys() | chosen.keys(), headings, rows)
        return roles

    def _drop_repeats(self, roles: Roles, chosen: Roles, headings: Mapping[int, str]) -> None:
        for role, times in Counter(roles.values()).items():
            if times == 1 or role in self.subject.repeatable:
                continue
            columns = [column for column in roles if roles[column] == role]
            rivals = [column for column in columns if column in chosen] or columns
            if len(rivals) > 1 and (role in self.subject.essential or rivals[0] in chosen):
                message = _("{one} and {other} could both be “{role}”. Leave one of them out.")
                one, other = (_column_name(column, headings, True) for column in rivals[:2])
                raise Unreadable(
                    message.format(one=one, other=other, role=self.subject.roles[role])
                )
            for column in set(columns) - {rivals[0]}:
                del roles[column]

    def _warn_of_unread(
        self, settled: set[int], headings: Mapping[int, str], rows: Iterable[Row]
    ) -> None:
        unread: dict[int, list[str]] = {n: [] for n in headings if n not in settled}
        for row in rows:
            for column in row.cells.keys() - settled:
                unread.setdefault(column, []).append(row.cells[column])
        names = [
            _column_name(column, headings)
            for column, cells in sorted(unread.items())
            if column in headings or not _are_line_numbers(cells)
        ]
        if names:
            listed = ", ".join(names[:MOST_NAMED]) + ("…" if names[MOST_NAMED:] else "")
            self.warnings.add(_("These columns were left out: {names}."), names=listed)

    def summary(self) -> dict[str, Any]:
        """The fields of a `GridRead`."""
        roles, title = self.roles or {}, self.table.title
        return {
            "sheets": sorted(filter(None, self.sheets), key=lambda sheet: sheet != title),
            "columns": [
                ColumnRead(
                    letter=LETTERS[n], heading=self.headings.get(n, ""), role=roles.get(n, NO_ROLE)
                )
                for n in self.columns
            ],
            "warnings": self.warnings.as_list(),
        }


def blocks(roles: Roles, headings: Mapping[int, str]) -> list[Roles]:
    """The roles of each block, if a run of roles or headings is repeated side by side."""
    columns, order = list(roles), list(roles.values())
    width = len(set(order))
    if not (_repeats(order) or (width == 1 and _repeats(list(headings.values())))):
        return [roles]
    return [
        {column: roles[column] for column in columns[start : start + width]}
        for start in range(0, len(order), width)
    ]


def _repeats(items: list[str]) -> bool:
    width = len(set(items))
    return len(items) > width > 1 and items == items[:width] * (len(items) // width)


def _column_name(column: int, headings: Mapping[int, str], with_letter: bool = False) -> str:
    by_letter = _("column {letter}").format(letter=LETTERS[column])
    if column not in headings:
        return by_letter
    return f"“{brief(headings[column])}”" + (f" ({by_letter})" if with_letter else "")


def _are_line_numbers(cells: Sequence[str]) -> bool:
    return all(cell.strip("#.)") == str(number) for cell, number in zip(cells, count(1)))
