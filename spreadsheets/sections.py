"""The tables in a grid: where each begins and ends, and its blocks side by side."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from spreadsheets.grid import Grid, Roles, blocks
from spreadsheets.rows import Row, is_blank

Headings = Mapping[int, str]
_FIGURE = re.compile(r"(?!\d{4}-\d\d-|\d\d?[./]\d\d?[./]\d)\W{0,2}\d.{0,20}")  # and no date


@dataclass(frozen=True)
class Section:
    """One table, or one block of it. Its rows have only the cells that are to be read."""

    headings: Headings
    roles: Roles
    rows: list[Row]

    @cached_property
    def column_of(self) -> dict[str, int]:
        return {role: column for column, role in reversed(self.roles.items())}

    def values(self, row: Row) -> dict[str, str]:
        return {role: row.cells[n] for role, n in self.column_of.items() if n in row.cells}


def read_sections(
    grid: Grid,
    rows: Sequence[Row],
    is_headings: Callable[[Row], bool],
    guess: Callable[[Headings, Sequence[Row]], Roles],
    belongs: Callable[[Row], bool] = lambda row: False,
) -> Iterator[Section]:
    """Each table under a row of headings, in the order to read them. `rows` begins with one."""
    tables: list[tuple[dict[int, str], list[Row]]] = []
    for row in rows:
        if tables and not is_headings(row):
            tables[-1][1].append(row)
            continue
        grid.heading_rows.add(row.number)
        if tables and not tables[-1][1] and len(row.cells) < len(tables[-1][0]):
            upper = tables[-1][0]  # as with “Small” above “Blind”, or “Blinds” above “Small”
            for column, cell in row.cells.items():
                wrapped = f"{upper.get(column, '')} {cell}"
                upper[column] = wrapped.strip() if grid.subject.is_heading(wrapped) else cell
        else:
            tables.append((dict(row.cells), []))
    for headings, below in tables:
        own_rows = list(within_shape(grid, below, belongs))
        roles = grid.assign(guess(headings, own_rows), headings, own_rows)
        yield from in_blocks(grid, headings, roles, own_rows)


def in_blocks(
    grid: Grid, headings: Headings, roles: Roles, rows: Sequence[Row]
) -> Iterator[Section]:
    for row in rows:
        if roles.keys().isdisjoint(row.cells):
            grid.drop(row)
    for block in blocks(roles, headings):
        parts = (
            Row(r.number, {n: cell for n, cell in r.cells.items() if n in block}) for r in rows
        )
        yield Section(headings, block, [part for part in parts if part.cells])


def within_shape(
    grid: Grid, rows: Sequence[Row], belongs: Callable[[Row], object] = lambda row: False
) -> Iterator[Row]:
    """The table's own rows. It ends at an empty row, if words or dates then follow its figures.

    `belongs` tells a row that is the table's wherever it stands.
    """
    are_figures: dict[int, list[bool]] = defaultdict(list)
    has_ended = False
    for row in rows:
        cells = {n: bool(_FIGURE.fullmatch(c)) for n, c in row.cells.items() if not is_blank(c)}
        if not has_ended and row.number - 1 not in grid.filled_rows and not belongs(row):
            has_ended = any(
                not is_figure and len(are_figures[n]) > 1 and all(are_figures[n])
                for n, is_figure in list(cells.items())[1:]  # a row's label may be anything
                if len(row.cells[n]) > 3  # and so may a mark, such as “DNP”
            )
        if has_ended and not belongs(row) and grid.leaves_out(row):
            continue
        if not belongs(row) or all(cells.values()):
            for column, is_figure in cells.items():
                are_figures[column].append(is_figure)
        yield row


def mostly(test: Callable[[str], object], rows: Sequence[Row], column: int) -> bool:
    """Whether over half of a column's filled cells pass the test, judging by the first rows."""
    cells = [cell for row in rows[:200] if not is_blank(cell := row.cells.get(column, ""))]
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)
