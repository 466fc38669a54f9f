"""A roster with no headings: a list from a chat, or bare columns."""

import re
from collections.abc import Iterator, Sequence

from engine.translation import gettext as _
from players.files.headings import role_of
from players.files.names import (
    DATE,
    EMAIL,
    PHONE,
    SUFFIX,
    is_full_name,
    is_name_part,
    looks_like_title,
)
from spreadsheets.errors import Unreadable
from spreadsheets.grid import Grid, Roles
from spreadsheets.rows import Row, Table, brief, words_of
from spreadsheets.sections import Section, in_blocks, mostly, within_shape

_TOP = 5  # how far down a list a title can be

_MARKER = re.compile(
    r"(?:(?:\(?\d{1,5}(?: ?[.):–-])+(?!\d)|#\d{1,5}\b[.):]?|[•·▪◦‣●○►→✓✔✅☑]\ufe0f?"
    r"|[-–—*+>](?= |$)|[-–](?=[A-Z])|\[[ xX]?\]) ?)+"
)
_BARE_NUMBER = re.compile(r"\d{1,5} ")
_STATUS = r"(?:paid|unpaid|not paid|confirmed|maybe|late|yes|no|true|false|cash|rebuy|\+\d)"
_STATUS_SUFFIX = re.compile(rf"(?:, ?| [-–] | \(| (?=\+)){_STATUS}\)?$", re.IGNORECASE)
_TICKS = " ✅✔✓☑👍\ufe0f"
_YEAR = re.compile(r"\b20\d\d\b")
_CHATTER = re.compile(r"[?!:]|(?:\S+ ){5}")


def one_name_a_row(table: Table) -> None:
    """Split up a list that is all on one line, as in a message or an email's To field."""
    *above, row = table.rows
    if len(above) > 1 or not all(looks_like_title(title.text) for title in above):
        return
    text = ";".join(row.cells.values())
    parts = [part.strip() for part in re.split(";" if ";" in text else ",", text) if part.strip()]
    names = [EMAIL.sub("", part).strip(" <>") for part in parts]
    fewest = 2 if all(map(is_full_name, names)) else 3
    if len(names) >= fewest and all(map(is_name_part, names)) and not any(map(role_of, names)):
        message = _("Row {row} was read as {count} players.")
        table.warnings.add(message, row=row.number, count=len(names))
        table.rows[-1:] = [Row(row.number + n, {0: part}) for n, part in enumerate(parts)]


def read_list(grid: Grid) -> Iterator[Section]:
    rows = list(within_shape(grid, _below_titles(grid)))
    roles = grid.assign(_guess_roles(grid, rows), {}, rows)
    for section in in_blocks(grid, {}, roles, rows):
        yield Section({}, section.roles, list(_without_bullets(grid, section)))


def _below_titles(grid: Grid) -> list[Row]:
    """Leave out a lone heading such as “Name”, and the rows at the top that are unlike the list."""
    rows = grid.rows
    for position, row in enumerate(rows[:_TOP]):
        if _MARKER.match(row.text) or EMAIL.search(row.text):
            break
        if _is_heading(row):
            grid.heading_rows.add(row.number)
            above = [r for r in rows[:position] if not grid.leaves_out(r, looks_like_title(r.text))]
            return above + [below for below in rows[position:] if below.cells != row.cells]
    titles = next((n for n in range(len(rows[:_TOP])) if not _is_title(*rows[n : n + _TOP])), 0)
    return [row for row in rows[:titles] if not grid.leaves_out(row)] + rows[titles:]


def _is_heading(row: Row) -> bool:
    if len(row.cells) > 1:
        return any(role_of(cell) in ("email", "phone") for cell in row.cells.values())
    words = words_of(row.text)
    is_several = all(map(role_of, words)) and not {"name", "email"}.isdisjoint(words)
    return is_several or (words != ["nick"] and role_of(row.text) not in (None, "country", "notes"))


def _is_title(row: Row, *below: Row) -> bool:
    if _MARKER.match(row.text) or EMAIL.search(row.text):
        return False
    if len(row.cells) > 1:  # words above a column of figures are headings, in whatever language
        return len(below) > 1 and any(
            cell[0].isalpha() and all(other.cells.get(column, "")[:1].isdigit() for other in below)
            for column, cell in row.cells.items()
        )
    dated = [bool(_YEAR.search(other.text)) for other in (row, *below)]
    is_above_a_list = 2 * sum(bool(_MARKER.match(other.text)) for other in below) > len(below)
    return is_above_a_list or (not all(dated) and (dated[0] or looks_like_title(row.text)))


def _guess_roles(grid: Grid, rows: Sequence[Row]) -> Roles:
    """Go by what the cells hold: emails, phone numbers, and one column of names or two of parts."""
    if len(grid.columns) == 1:
        return {grid.columns[0]: "name"}
    roles = {n: "email" for n in grid.columns if mostly(EMAIL.fullmatch, rows, n)}
    roles |= {n: "phone" for n in grid.columns if mostly(_is_phone, rows, n)}
    worded = [
        column
        for column in grid.columns
        if column not in roles
        and 2 * sum(_may_be_a_name(row.cells.get(column, "")) for row in rows) > len(rows)
    ]
    names = [column for column in worded if mostly(is_full_name, rows, column)] or worded
    if len(names) == 2 and not mostly(is_full_name, rows, names[0]):
        if grid.chosen.keys().isdisjoint(names):
            message = _("With no headings, two columns were read as first name and last name.")
            grid.warnings.add(message)
        return roles | {names[0]: "first_name", names[1]: "last_name"}
    return roles | ({names[0]: "name"} if len(names) == 1 else {})


def _is_phone(cell: str) -> bool:
    return bool(PHONE.fullmatch(cell)) and not DATE.search(cell)


def _may_be_a_name(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not re.fullmatch(rf"(?i){_STATUS}|[xyn]", cell)


def _without_bullets(grid: Grid, section: Section) -> Iterator[Row]:
    """Each row with only the name in its first cell. Chatter among a numbered list is left out."""
    column = min(section.column_of.get(role, 10**6) for role in ("name", "first_name"))
    cells = [row.cells.get(column, "") for row in section.rows]
    is_counted = 2 * sum(bool(_BARE_NUMBER.match(cell)) for cell in cells) > max(len(cells), 2)
    marks = [
        not DATE.match(cell) and (_MARKER.match(cell) or (is_counted and _BARE_NUMBER.match(cell)))
        for cell in cells
    ]
    is_marked = 2 * sum(map(bool, marks)) >= len(marks)
    are_turned = 2 * sum(map(_is_surname_first, cells)) > len(cells)
    for row, cell, mark in zip(section.rows, cells, marks, strict=True):
        name = cell[mark.end() if mark else 0 :].rstrip(f"{_TICKS},;")
        if not (mark or "@" in row.text):
            is_chatter = is_marked and (_CHATTER.search(cell) or looks_like_title(cell))
            if (is_chatter or cell.endswith(":")) and grid.leaves_out(row):
                continue
            if is_marked:
                message = _(
                    "Row {row}, “{text}”, has no number or bullet but was read as a player."
                )
                grid.warnings.add(message, row=row.number, text=brief(row.text))
        if status := _STATUS_SUFFIX.search(name):
            name = name[: status.start()]
            message = _("Row {row}: “{text}” was not taken as part of the name.")
            grid.warnings.add(message, row=row.number, text=status[0].strip(" ,-–()"))
        if not (are_turned and name.count(",") == 1):
            _check_is_one_player(name, row)
        yield Row(row.number, row.cells | {column: name}) if cell else row


def _is_surname_first(name: str) -> bool:
    parts = name.split(",")
    return len(parts) == 2 and not all(map(is_full_name, parts))


def _check_is_one_player(name: str, row: Row) -> None:
    parts = [part.strip() for part in name.split(",") if not SUFFIX.fullmatch(part.strip())]
    several = len(parts) > 2 or (len(parts) == 2 and all(map(is_full_name, parts)))
    if (several and all(map(is_name_part, parts))) or len(EMAIL.findall(name)) > 1:
        message = _(
            "Row {row}: “{text}” could be one player or several. "
            "Put one player on each row, first name first."
        )
        raise Unreadable(message.format(row=row.number, text=brief(row.text)))
