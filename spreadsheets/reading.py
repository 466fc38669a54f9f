"""Turning any upload into one table. Its bytes say what kind of file it is."""

import re

from engine.translation import gettext as _
from spreadsheets.decoding import decode
from spreadsheets.delimited import IsHeading, split_text
from spreadsheets.errors import MAX_BYTES, TooLarge, Unreadable
from spreadsheets.rows import HEADROOM, Table, brief, fold


def read_table(data: bytes, is_heading: IsHeading, sheet_title: re.Pattern[str]) -> Table:
    """`is_heading` helps to choose the separator, and with `sheet_title`, the worksheet."""
    if len(data) > MAX_BYTES:
        raise TooLarge(
            _("The file is over {size} MB. Keep only the rows and columns you need.").format(
                size=MAX_BYTES // 2**20
            )
        )
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        from spreadsheets.workbook import read_workbook  # late, as it loads 25 MB

        tables = read_workbook(data)
    else:
        tables = [Table()]
        split_text(decode(data, tables[0].warnings), is_heading, tables[0])
    tables = [table for table in tables if table.rows]
    if not tables:
        raise Unreadable(_("The file is empty. Choose another, or paste the text."))
    if len(tables) == 1:
        return tables[0]

    def fit(table: Table) -> tuple[bool, bool, int]:
        top = (cell for row in table.rows[:HEADROOM] for cell in row.cells.values())
        headed = any(map(is_heading, top))
        return headed, bool(sheet_title.search(fold(table.title))), 0 if headed else len(table.rows)

    chosen = max(tables, key=fit)
    chosen.warnings.add(
        _("Only the sheet “{sheet}” was read, not {others}."),
        sheet=brief(chosen.title),
        others=brief(", ".join(f"“{table.title}”" for table in tables if table is not chosen)),
    )
    return chosen
