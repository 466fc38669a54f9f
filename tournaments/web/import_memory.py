"""Remembering an import's choices, for the next file that has the same headings."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import takewhile

from common.revisions import revision_of
from spreadsheets.grid import LETTERS, Choices, Grid
from spreadsheets.rows import HEADROOM, Row, Table, fold
from tournaments.models import ImportChoices

MOST_KEPT = 100
MOST_ROWS = 200


def heading_row(grid: Grid) -> Row | None:
    """The widest row above the table, whether or not its headings are known."""
    unread = {*grid.heading_rows, *grid.left_out, *grid.choices.skip}
    top = list(takewhile(lambda row: row.number in unread, grid.table.rows[:HEADROOM]))
    row = max(reversed(top), key=lambda row: len(row.cells), default=None)
    return row if row and (len(row.cells) > 1 or row.number in grid.heading_rows) else None


def remember(kind: str, grid: Grid) -> None:
    if (row := heading_row(grid)) is None:
        return
    columns, choices = _columns_in(row), grid.choices
    stored = ImportChoices.objects.filter(kind=kind).order_by("-id")
    outdated = [old.pk for n, old in enumerate(stored) if n >= MOST_KEPT or _fits(old, columns)]
    stored.filter(pk__in=outdated).delete()
    if not (choices.sheet or choices.column or choices.skip or choices.keep):
        return
    headings = sorted(columns)
    hashes = {row.number: _hash_of(row, headings, columns) for row in grid.table.rows}
    keys = {column: key for key, column in columns.items()}
    stored.create(
        kind=kind,
        sheet_digest=revision_of(grid.table.title),
        headings=headings,
        roles={keys.get(column, LETTERS[column]): role for column, role in grid.chosen.items()},
        skip=[hashes[number] for number in choices.skip[:MOST_ROWS] if number in hashes],
        keep=[hashes[number] for number in choices.keep[:MOST_ROWS] if number in hashes],
    )


def recall(kind: str, tables: Sequence[Table]) -> Choices | None:
    """A file may have gained columns, as a league's does. Rows must be just as they were."""
    tops = [(table, _columns_in(row)) for table in tables for row in table.rows[:HEADROOM]]
    for stored in ImportChoices.objects.filter(kind=kind).order_by("-id"):
        for table, columns in sorted(
            tops, key=lambda top: revision_of(top[0].title) != stored.sheet_digest
        ):
            if not _fits(stored, columns):
                continue
            hashes = {row.number: _hash_of(row, stored.headings, columns) for row in table.rows}
            letters = {key: LETTERS[column] for key, column in columns.items()}
            return Choices(
                sheet=table.title,
                column=[
                    f"{letters.get(key, key)}:{role}"
                    for key, role in stored.roles.items()
                    if key not in letters.values()  # a column that had no heading now has one
                ],
                skip=[number for number, digest in hashes.items() if digest in stored.skip],
                keep=[number for number, digest in hashes.items() if digest in stored.keep],
            )
    return None


def _fits(stored: ImportChoices, columns: Mapping[str, int]) -> bool:
    return all(key in columns for key in stored.headings)


def _columns_in(row: Row) -> dict[str, int]:
    """Each column by a hash of its heading, which tells a second “Place” from the first."""
    seen, columns = Counter[str](), {}
    for column, cell in row.cells.items():
        seen[fold(cell)] += 1
        columns[revision_of([fold(cell), seen[fold(cell)]])] = column
    return columns


def _hash_of(row: Row, headings: Sequence[str], columns: Mapping[str, int]) -> str:
    return revision_of([fold(row.cells.get(columns[key], "")) for key in headings])
