"""Read a blind structure from a CSV file, a workbook or pasted text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from engine.translation import gettext as _
from spreadsheets.errors import Unreadable
from spreadsheets.reading import read_table
from spreadsheets.rows import HEADROOM, Row, Table, Warnings, brief, check_row_count
from tournaments.rules import structure
from tournaments.rules.structure import MAX_ROWS, Level
from tournaments.setup.files.assembly import assemble, too_many_rows
from tournaments.setup.files.drafts import Draft
from tournaments.setup.files.lengths import are_start_times
from tournaments.setup.files.level_columns import read_under
from tournaments.setup.files.level_headings import Headings, headings_in, is_heading
from tournaments.setup.files.remarks import read_remarks
from tournaments.setup.files.typed_levels import explain_figures, read_typed

_WORKSHEET_TITLE = re.compile(r"stru[ck]tur|blind|level")
_MAX_LINES = 3 * MAX_ROWS  # with remarks and repeated headings
_MAX_LINE = 2_000
_MAX_CHARACTERS = 200 * MAX_ROWS


@dataclass(frozen=True, slots=True)
class StructureFile:
    levels: list[Level]
    warnings: list[str]


def read_structure(data: bytes) -> StructureFile:
    """Every level and break in the file, in order, or Unreadable."""
    table = read_table(data, is_heading, _WORKSHEET_TITLE)
    check_row_count(len(table.rows))
    drafts = _read_drafts(table)
    _drop_start_times(drafts, table.warnings)
    explain_figures(drafts, table.warnings)
    if not any(draft.blinds for draft in drafts):
        raise Unreadable(
            _(
                "No levels were found. Write one on each row, like “100/200 ante 200 20 min”, "
                "or use the headings SB, BB, Ante and Minutes."
            )
        )
    levels = assemble(drafts, table.warnings)
    return StructureFile(levels, table.warnings.as_list() + structure.warnings(levels))


def _read_drafts(table: Table) -> list[Draft]:
    first_headings = next((n for n, row in enumerate(table.rows[:HEADROOM]) if headings_in(row)), 0)
    drafts: list[Draft] = []
    headings: Headings = {}
    after_headings, level_count, characters = False, 0, 0
    for position, row in enumerate(table.rows):
        characters += len(row.text)
        if len(row.text) > _MAX_LINE or characters > _MAX_CHARACTERS:
            raise Unreadable(
                _(
                    "Row {row}: there is too much text for a structure. Keep only the levels."
                ).format(row=row.number)
            )
        if new_headings := headings_in(row):
            # Two rows of headings make one, as with “Blinds” above “Small” and “Big”.
            stacked = after_headings and len(new_headings) < len(headings)
            headings = dict(sorted((headings | new_headings).items())) if stacked else new_headings
            _warn_of_unknown(new_headings, table.warnings)
        elif headings:
            drafts.append(read_under(headings, row, table))
        else:
            drafts.append(_read_title(row) if position < first_headings else read_typed(row))
        after_headings = bool(new_headings)
        level_count += not new_headings and bool(drafts[-1].blinds or drafts[-1].spare)
        if level_count > MAX_ROWS or position >= _MAX_LINES:
            raise too_many_rows(row)
    return drafts


def _read_title(row: Row) -> Draft:
    """Above the headings, even “5/10” is a date or a buy-in rather than a level."""
    remarks = read_remarks(row.text)
    remarks.is_break = False
    return Draft(row, remarks)


def _warn_of_unknown(headings: Headings, warnings: Warnings) -> None:
    if unknown := [
        f"“{brief(heading.text)}”" for heading in headings.values() if not heading.column
    ]:
        warnings.once(_("These columns were not read: {names}."), names=", ".join(unknown[:10]))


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
