"""The person on each row of a table, for rosters and for results."""

import re
from collections.abc import Iterator

from engine.translation import gettext as _
from players.files.headings import NAMING
from players.files.names import (
    DATE,
    EMAIL,
    PHONE,
    RosterLine,
    first_name_first,
    is_no_name,
    roster_line,
)
from spreadsheets.errors import Unreadable
from spreadsheets.grid import Grid
from spreadsheets.rows import Row, brief, is_blank
from spreadsheets.sections import Section

_LEFTOVER = re.compile(r"<(?:mailto:)? ?>|\( ?\)|\[ ?\]|mailto:")


def read_people(grid: Grid, section: Section) -> Iterator[tuple[Row, RosterLine]]:
    if NAMING.isdisjoint(section.column_of):
        raise Unreadable(
            _("It is not clear which column has the players’ names. Choose it, or head it Name.")
        )
    for row in section.rows:
        values = section.values(row)
        parts = (values.pop(part, "") for part in ("first_name", "middle_name", "last_name"))
        joined = " ".join(part for part in parts if part.strip("-–—"))
        values["name"] = values.get("name") or joined or values.pop("nickname", "")
        values["email"] = _one_email(values.get("email", ""), row, grid)
        name = _without_contacts(values)
        if (
            not name
            and (contact := values["email"] or values.get("phone"))
            and not is_blank(contact)
        ):
            message = _("Row {row} has “{detail}” but no name. Add the name or leave the row out.")
            raise Unreadable(message.format(row=row.number, detail=brief(contact)))
        if not name:
            grid.drop(row)
        elif values["email"] or not (is_no_name(name) and grid.leaves_out(row)):
            values["name"] = first_name_first(row.number, name, grid.warnings)
            yield row, roster_line(row.number, values)


def _one_email(cell: str, row: Row, grid: Grid) -> str:
    found = EMAIL.findall(cell)
    if len(found) != 1 and not is_blank(cell):
        message = _("Row {row}: “{text}” is not one email address, so the player has none.")
        grid.warnings.add(message, row=row.number, text=brief(cell))
    return found[0] if len(found) == 1 else ""


def _without_contacts(values: dict[str, str]) -> str:
    """Move an email or a phone number that stands beside the name into `values`."""
    text = values["name"]
    if "@" in text and (email := EMAIL.search(text)):
        values["email"], text = values["email"] or email[0], text.replace(email[0], "")
    if (phone := PHONE.search(text)) and not DATE.search(text):
        # In “Ada (555 0100)” the bracket is the list's, and in “(020) 555 0100” the number's.
        number = phone[0] if ")" in phone[0] else phone[0].lstrip("(")
        values["phone"], text = values.get("phone") or number, text.replace(number, "")
    if text == values["name"]:
        return text
    text = " ".join(_LEFTOVER.sub("", text).split()).strip(" ,;:|-–—")
    return text[1:-1].strip() if text.count('"') == 2 and text[0] == text[-1] == '"' else text
