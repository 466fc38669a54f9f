"""A roster with no headings: a list from a chat, or bare columns."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from gettext import gettext as _

from tournaments.files.errors import Unreadable
from tournaments.files.names import (
    EMAIL,
    RosterLine,
    first_name_first,
    is_footer,
    is_full_name,
    is_name_part,
    missing_name,
    roster_line,
)
from tournaments.files.player_columns import Column, column_for, is_heading
from tournaments.files.rows import Row, Table, Warnings, brief, is_blank, words_of

_TOP = 5  # how far down a list a title can be
_MAX_CELLS = 20

_MARKER = re.compile(
    r"(?:(?:\(?\d{1,5}(?: ?[.):–-])+(?!\d)|#\d{1,5}\b[.):]?|[•·▪◦‣●○►→✓✔✅☑]\ufe0f?"
    r"|[-–—*+>](?= |$)|[-–](?=[A-Z])|\[[ xX]?\]) ?)+"
)
_BARE_NUMBER = re.compile(r"\d{1,5} ")
_PHONE = re.compile(r"(?<![\w+(=-])\(?\+?\d(?:[ ().-]{0,2}\d){6,19}(?![\w@])")
_DATE = re.compile(r"\b(?:\d{4}-\d\d-\d\d|\d\d?[./-]\d\d?[./-](?:\d\d){1,2})(?![\d.-])")
_FIGURE = re.compile(r"[$€£#]?[\d ,.:/-]+[$€£]?")
_LEFTOVER = re.compile(r"<(?:mailto:)? ?>|\( ?\)|\[ ?\]|mailto:")
_STATUS = r"(?:paid|unpaid|not paid|confirmed|maybe|late|yes|no|true|false|cash|rebuy|\+\d)"
_STATUS_CELL = re.compile(rf"{_STATUS}|[xyn]", re.IGNORECASE)
_STATUS_SUFFIX = re.compile(rf"(?:, ?| [-–] | \(| (?=\+)){_STATUS}\)?$", re.IGNORECASE)
_TITLE = re.compile(
    r":$|\b(?:sign[- ]?ups?|roster|tournament|tourney|freezeout|league|registrations?|attendance"
    r"|entries|entrants|players|(?:waiting|wait|guest|player|entry) ?list|(?:poker|game) night"
    r"|poker club|home game|main event|(?:mon|tues|wednes|thurs|fri|satur|sun)day (?:poker|night"
    r"|game)|\w*turnier|teilnehmerliste|tournoi|torneo)\b",
    re.IGNORECASE,
)
_CHATTER = re.compile(r"[?!:]|(?:\S+ ){5}")


@dataclass(slots=True)
class _Item:
    """A row taken apart: what is plainly not a name, and the text that is left."""

    row: Row
    marked: bool = False  # numbered or bulleted
    email: str = ""
    phone: str = ""
    texts: dict[int, str] = field(default_factory=dict)


def looks_like_title(text: str) -> bool:
    return bool(_TITLE.search(text) or _DATE.search(text))


def read_list(table: Table) -> Iterator[RosterLine]:
    rows = _one_name_a_row(table)
    counted = 2 * sum(bool(_BARE_NUMBER.match(row.text)) for row in rows) > max(len(rows), 2)
    items = [_take_apart(row, counted, table.warnings) for row in _below_headings(rows, table)]
    items = list(_players_among(items, table.warnings))
    columns = _name_columns(items, table.warnings)
    for item in items:
        name = _name_of(item, columns, table.warnings)
        yield roster_line(item.row.number, name, item.email, phone=item.phone)


def _one_name_a_row(table: Table) -> list[Row]:
    """Splits up a list that is all on one line, as in a message or an email's To field."""
    *above, row = table.rows
    if len(above) > 1 or not all(looks_like_title(title.text) for title in above):
        return table.rows
    text = ";".join(row.cells.values())
    parts = [part.strip() for part in re.split(";" if ";" in text else ",", text) if part.strip()]
    names = [part for part in parts if is_name_part(EMAIL.sub("", part).strip(" <>"))]
    if len(names) < len(parts) or len(names) < (2 if all(map(is_full_name, names)) else 3):
        return table.rows
    table.warnings.add(
        _("Row {row} was read as {count} players."), row=row.number, count=len(names)
    )
    return [*above, *(Row(row.number, {0: name}) for name in names)]


def _below_headings(rows: Sequence[Row], table: Table) -> Sequence[Row]:
    """Drops a heading too slight to find columns by, such as “Name”, and the titles above it."""
    for position, row in enumerate(rows[:_TOP]):
        if _MARKER.match(row.text) or EMAIL.search(row.text):
            break
        if _is_heading_row(row):
            for title in rows[:position]:
                if not looks_like_title(title.text):
                    table.warnings.left_out(title)
            return [below for below in rows[position:] if below.cells != row.cells]
    return rows


def _is_heading_row(row: Row) -> bool:
    if row.text.casefold() == "nick":
        return False
    if len(row.cells) > 1:
        return any(column_for(cell) in (Column.EMAIL, Column.PHONE) for cell in row.cells.values())
    words = words_of(row.text)
    return is_heading(row.text) or (
        all(map(is_heading, words)) and not {"name", "email"}.isdisjoint(words)
    )


def _take_apart(row: Row, counted: bool, warnings: Warnings) -> _Item:
    item = _Item(row)
    if len(row.cells) > _MAX_CELLS:
        raise _which_column(row)
    for position, (column, cell) in enumerate(row.cells.items()):
        marker = _MARKER.match(cell) or (counted and _BARE_NUMBER.match(cell))
        if position == 0 and marker and not _DATE.match(cell):
            item.marked, cell = True, cell[marker.end() :]
        text = _without_contacts(cell, item)
        if status := _STATUS_SUFFIX.search(text):
            text = text[: status.start()]
            _not_read(row, status[0].strip(" ,-–()"), warnings)
        if not text or _FIGURE.fullmatch(text):
            continue
        if not item.texts or not (is_blank(text) or _STATUS_CELL.fullmatch(text)):
            item.texts[column] = text
    return item


def _without_contacts(cell: str, item: _Item) -> str:
    text = cell
    for email in EMAIL.findall(text) if "@" in text else ():
        if item.email and len(item.row.cells) == 1:
            raise _several_players(item.row)
        item.email, text = item.email or email, text.replace(email, "")
    if (phone := _PHONE.search(text)) and not _DATE.search(text):
        text = text.replace(phone[0], "")
        # In “Ada (555 0100)” the bracket is the list's, and in “(020) 555 0100” the number's.
        item.phone = item.phone or (phone[0] if ")" in phone[0] else phone[0].lstrip("("))
        text = text if ")" in phone[0] or "(" not in phone[0] else text.replace(")", "")
    if text == cell:
        return cell.rstrip(",; ")
    text = " ".join(_LEFTOVER.sub("", text).split()).strip(" ,;:|-–—")
    return text[1:-1].strip() if text.count('"') == 2 and text[0] == text[-1] == '"' else text


def _players_among(items: Sequence[_Item], warnings: Warnings) -> Iterator[_Item]:
    mostly_marked = 2 * sum(item.marked for item in items) >= len(items)
    begun = False
    for position, item in enumerate(items):
        text = item.row.text
        if item.email and not item.texts:
            raise missing_name(item.row.number, item.email)
        if item.marked or item.email:
            keep = bool(item.texts)
        elif not item.texts or is_footer(text) or text.endswith(":"):
            keep = False
        elif mostly_marked:
            keep = not _CHATTER.search(text) and not looks_like_title(text)
            keep = keep and (begun or not _opens_list(items, position))
            if keep:
                warnings.add(
                    _("Row {row}, “{text}”, has no number or bullet but was read as a player."),
                    row=item.row.number,
                    text=brief(text),
                )
        else:
            keep = begun or len(item.row.cells) > 1 or not looks_like_title(text)
        if keep:
            begun = True
            yield item
        else:
            warnings.left_out(item.row)


def _opens_list(items: Sequence[_Item], position: int) -> bool:
    return any(item.marked for item in items[position : position + _TOP])


def _name_columns(items: Sequence[_Item], warnings: Warnings) -> list[int]:
    """The one column of full names, or the two that hold first and last names."""
    filled = Counter(column for item in items for column in item.texts)
    columns = sorted(column for column, count in filled.items() if 2 * count > len(items))
    if len(columns) < 2:
        return columns
    full = Counter(
        column for item in items for column, text in item.texts.items() if is_full_name(text)
    )
    of_full_names = [column for column in columns if 2 * full[column] > filled[column]]
    example = next(item.row for item in items if len(item.texts) > 1)
    if len(of_full_names) == 1:
        return of_full_names
    if of_full_names or len(columns) > 2:
        raise _which_column(example)
    warnings.add(
        _(
            "With no headings, the two columns were read as first name and last name, as in "
            "“{text}” on row {row}. If that is wrong, add a row of headings."
        ),
        row=example.number,
        text=brief(" ".join(example.cells.get(column, "") for column in columns)),
    )
    return columns


def _name_of(item: _Item, columns: Sequence[int], warnings: Warnings) -> str:
    used = [column for column in columns if column in item.texts] or list(item.texts)
    for column, text in item.texts.items():
        if column not in used:
            _not_read(item.row, text, warnings)
    name = " ".join(item.texts[column] for column in used)
    parts = [part.strip() for part in name.split(",")]
    turned = first_name_first(item.row.number, name, warnings)
    if len(parts) > 1 and all(map(is_name_part, parts)) and not item.email:
        is_list = len(parts) > 2 and turned == name
        if is_list or all(map(is_full_name, parts)):
            raise _several_players(item.row)
    return turned


def _not_read(row: Row, text: str, warnings: Warnings) -> None:
    warnings.add(
        _("Row {row}: “{text}” was not taken as part of the name."),
        row=row.number,
        text=brief(text),
    )


def _which_column(row: Row) -> Unreadable:
    return Unreadable(
        _(
            "Row {row}: it is not clear which part of “{text}” is the name. "
            "Add a row of headings, such as Name and Email."
        ).format(row=row.number, text=brief(", ".join(row.cells.values())))
    )


def _several_players(row: Row) -> Unreadable:
    return Unreadable(
        _(
            "Row {row}: “{text}” could be one player or several. "
            "Put one player on each row, first name first."
        ).format(row=row.number, text=brief(row.text))
    )
