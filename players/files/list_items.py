"""Splitting one line of a list of players into its bullet, name, email and phone number."""

import re
from dataclasses import dataclass, field

from engine.translation import gettext as _
from players.files.names import DATE, EMAIL
from spreadsheets.errors import Unreadable
from spreadsheets.rows import Row, Warnings, brief, is_blank

_MAX_CELLS = 20

MARKER = re.compile(
    r"(?:(?:\(?\d{1,5}(?: ?[.):–-])+(?!\d)|#\d{1,5}\b[.):]?|[•·▪◦‣●○►→✓✔✅☑]\ufe0f?"
    r"|[-–—*+>](?= |$)|[-–](?=[A-Z])|\[[ xX]?\]) ?)+"
)
BARE_NUMBER = re.compile(r"\d{1,5} ")
_PHONE = re.compile(r"(?<![\w+(=-])\(?\+?\d(?:[ ().-]{0,2}\d){6,19}(?![\w@])")
_FIGURE = re.compile(r"[$€£#]?[\d ,.:/-]+[$€£]?")
_LEFTOVER = re.compile(r"<(?:mailto:)? ?>|\( ?\)|\[ ?\]|mailto:")
_STATUS = r"(?:paid|unpaid|not paid|confirmed|maybe|late|yes|no|true|false|cash|rebuy|\+\d)"
_STATUS_CELL = re.compile(rf"{_STATUS}|[xyn]", re.IGNORECASE)
_STATUS_SUFFIX = re.compile(rf"(?:, ?| [-–] | \(| (?=\+)){_STATUS}\)?$", re.IGNORECASE)
_TICKS = " ✅✔✓☑👍\ufe0f"


@dataclass(slots=True)
class Item:
    """A row taken apart: what is plainly not a name, and the text that is left."""

    row: Row
    marked: bool = False  # numbered or bulleted
    email: str = ""
    phone: str = ""
    texts: dict[int, str] = field(default_factory=dict)


def take_apart(row: Row, counted: bool, warnings: Warnings) -> Item:
    item = Item(row)
    if len(row.cells) > _MAX_CELLS:
        raise which_column(row)
    for position, (column, cell) in enumerate(row.cells.items()):
        marker = MARKER.match(cell) or (counted and BARE_NUMBER.match(cell))
        if position == 0 and marker and not DATE.match(cell):
            item.marked, cell = True, cell[marker.end() :]
        text = _without_contacts(cell.rstrip(_TICKS), item)
        if status := _STATUS_SUFFIX.search(text):
            text = text[: status.start()]
            not_read(row, status[0].strip(" ,-–()"), warnings)
        if not text or _FIGURE.fullmatch(text):
            continue
        if not item.texts or not (is_blank(text) or _STATUS_CELL.fullmatch(text)):
            item.texts[column] = text
    return item


def _without_contacts(cell: str, item: Item) -> str:
    text = cell
    for email in EMAIL.findall(text) if "@" in text else ():
        if item.email and len(item.row.cells) == 1:
            raise several_players(item.row)
        item.email, text = item.email or email, text.replace(email, "")
    if (phone := _PHONE.search(text)) and not DATE.search(text):
        text = text.replace(phone[0], "")
        # In “Ada (555 0100)” the bracket is the list's, and in “(020) 555 0100” the number's.
        item.phone = item.phone or (phone[0] if ")" in phone[0] else phone[0].lstrip("("))
        text = text if ")" in phone[0] or "(" not in phone[0] else text.replace(")", "")
    if text == cell:
        return cell.rstrip(",; ")
    text = " ".join(_LEFTOVER.sub("", text).split()).strip(" ,;:|-–—")
    return text[1:-1].strip() if text.count('"') == 2 and text[0] == text[-1] == '"' else text


def not_read(row: Row, text: str, warnings: Warnings) -> None:
    warnings.add(
        _("Row {row}: “{text}” was not taken as part of the name."),
        row=row.number,
        text=brief(text),
    )


def which_column(row: Row) -> Unreadable:
    return Unreadable(
        _(
            "Row {row}: it is not clear which part of “{text}” is the name. "
            "Add a row of headings, such as Name and Email."
        ).format(row=row.number, text=brief(", ".join(row.cells.values())))
    )


def several_players(row: Row) -> Unreadable:
    return Unreadable(
        _(
            "Row {row}: “{text}” could be one player or several. "
            "Put one player on each row, first name first."
        ).format(row=row.number, text=brief(row.text))
    )
