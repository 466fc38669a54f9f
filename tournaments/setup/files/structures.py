"""Read a blind structure from a CSV file, a workbook or pasted text."""

from collections.abc import Iterator, Sequence

from engine.translation import gettext as _
from spreadsheets import amounts
from spreadsheets.errors import Unreadable
from spreadsheets.grid import Grid, Subject
from spreadsheets.rows import HEADROOM, Row, Table, Warnings, brief, check_row_count
from spreadsheets.sections import in_blocks, read_sections
from tournaments.rules.structure import MAX_ROWS, Level
from tournaments.setup.files import level_headings
from tournaments.setup.files.assembly import assemble, too_many_rows
from tournaments.setup.files.drafts import Draft
from tournaments.setup.files.lengths import are_start_times, with_ranges_as_lengths
from tournaments.setup.files.level_columns import read_under
from tournaments.setup.files.level_headings import STAKES, guess_roles, is_headings
from tournaments.setup.files.remarks import read_remarks
from tournaments.setup.files.typed_levels import explain_figures, read_typed, split_run_on

_MAX_LINES = 3 * MAX_ROWS  # with remarks and repeated headings
_MAX_LINE = 2_000
_MAX_CHARACTERS = 200 * MAX_ROWS


def _split_lines(table: Table) -> None:
    """Check the size first, as every later step costs more."""
    check_row_count(len(table.rows))
    characters = 0
    for position, row in enumerate(table.rows):
        characters += len(row.text)
        if len(row.text) > _MAX_LINE or characters > _MAX_CHARACTERS:
            message = _("Row {row}: there is too much text for a structure. Keep only the levels.")
            raise Unreadable(message.format(row=row.number))
        if position == _MAX_LINES:
            raise too_many_rows(row)
    level_headings.split_on_spaces(table)


STRUCTURE = Subject(
    "structure",
    level_headings.ROLES,
    level_headings.role_of,
    sheet_title=r"stru[ck]tur|blind|level",
    essential=(*STAKES, "ante", "big_blind_ante", "button_ante", "bring_in"),
    repeatable=("notes",),
    split_lines=_split_lines,
)


def read_structure(grid: Grid) -> list[Level]:
    """Every level and break in the file, in order, or Unreadable."""
    drafts = list(_read_drafts(grid))
    _drop_start_times(drafts, grid.warnings)
    explain_figures(drafts, grid.warnings)
    if not any(draft.blinds for draft in drafts):
        raise Unreadable(
            _(
                "No levels were found. Write one on each row, like “100/200 ante 200 20 min”, "
                "or use the headings SB, BB, Ante and Minutes."
            )
        )
    return assemble(drafts, grid)


def _read_drafts(grid: Grid) -> Iterator[Draft]:
    rows = with_ranges_as_lengths(grid.rows)
    top = next((n for n, row in enumerate(rows[:HEADROOM]) if is_headings(row)), None)
    if top is None:
        roles = grid.assign(dict.fromkeys(grid.columns, "notes"), {}, rows)
        sections = in_blocks(grid, {}, roles, rows)
    else:
        yield from map(_read_title, rows[:top])
        _check_fit(grid, rows[top], rows[top:])
        sections = read_sections(grid, rows[top:], is_headings, guess_roles, _is_of_a_structure)
    for section in sections:
        for row in section.rows:
            if section.column_of.keys().isdisjoint(STAKES):
                yield from map(read_typed, split_run_on(row))
            else:
                yield read_under(section, row)


def _read_title(row: Row) -> Draft:
    """Above the headings, even “5/10” is a date or a buy-in rather than a level."""
    remarks = read_remarks(row.text)
    remarks.is_break = False
    return Draft(row, remarks)


def _is_of_a_structure(row: Row) -> bool:
    """Whether the row is a level or a remark, and no note under the table such as “40, Buy In”."""
    cells, remarks = row.cells.values(), read_remarks(row.text)
    is_a_level = any(map(amounts.blinds, cells)) or len(list(filter(amounts.chips, cells))) > 1
    return is_a_level or len(cells) == 1 or remarks.is_break or remarks.marks_a_row


def _check_fit(grid: Grid, headings: Row, rows: Sequence[Row]) -> None:
    """An unquoted 1,000 in a comma-separated file pushes the rest of its row along."""
    for row in rows if grid.table.separator == "," else ():
        text, is_too_long = ",".join(row.cells.values()), max(row.cells) > max(headings.cells)
        if is_too_long and row.cells[max(row.cells)][0].isdigit():
            message = _(
                "Row {row} has more values than there are headings: “{text}”. "
                "Write amounts without commas, like 1000."
            )
            if max(row.cells) not in grid.chosen:
                raise Unreadable(message.format(row=row.number, text=brief(text)))


def _drop_start_times(drafts: Sequence[Draft], warnings: Warnings) -> None:
    """Forget the lengths read from a Time column if it turns out to hold times of day."""
    timed = [draft for draft in drafts if draft.may_be_start_time]
    if are_start_times([draft.length for draft in timed if draft.blinds or draft.spare]):
        warnings.add(
            _("Times such as “{text}” on row {row} were taken as start times, not lengths."),
            text=brief(timed[0].length),
            row=timed[0].row.number,
        )
        for draft in timed:
            draft.length = ""
