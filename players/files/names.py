"""Telling a name from a title or a footer, and cleaning one player's details for storing."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

from engine.translation import gettext as _
from spreadsheets.errors import Unreadable
from spreadsheets.rows import Warnings, brief, is_blank

EMAIL = re.compile(r"(?<![\w.+'%-])\w[\w.+'%-]*+@[\w-]++(?:\.[\w-]++)++")
PHONE = re.compile(r"(?<![\w+(=-])\(?\+?\d(?:[ ().-]{0,2}\d){6,19}(?![\w@])")
DATE = re.compile(r"\b(?:\d{4}-\d\d-\d\d|\d\d?[./-]\d\d?[./-](?:\d\d){1,2})(?![\d.-])")

_TITLE = re.compile(
    r":$|\b(?:sign[- ]?ups?|roster|tournament|tourney|freezeout|league|registrations?|attendance"
    r"|entries|entrants|players|(?:waiting|wait|guest|player|entry) ?list|(?:poker|game) night"
    r"|poker club|home game|main event|(?:mon|tues|wednes|thurs|fri|satur|sun)day (?:poker|night"
    r"|game)|\w*turnier|teilnehmerliste|tournoi|torneo)\b",
    re.IGNORECASE,
)
_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|(?:REF|VALUE|NUM|NULL|DIV/0|SPILL)!|NAME\?)")
# How exports keep a spreadsheet from computing a value: '=1+1 and ="0042".
_GUARDED = re.compile(r"'([=+@-].*)|=\"([^\"]*)\"")
SUFFIX = re.compile(r"(?:jr|sr|ii|iii|iv|esq|md|phd)\.?", re.IGNORECASE)
_NAME_PART = re.compile(r"[^\W\d_][^\d,()<>=@:;!?]*")
_PARTICLE = re.compile(r"al|bin|d[aeiou]|d[ao]s|de[lnr]|della|el|l[ae]|st\.|te[nr]|v[ao]n")
# A name made of nothing but these labels a row of figures, as “Prize Pot” and “No Of Players” do.
_BOOKKEEPING = re.compile(
    r"(?:(?:grand|sub|season|overall|totals?|totale|totaal|subtotal|sum|summe|gesamt|count|anzahl"
    r"|number|no|of|per|players|entries|entrants|rows|records|prizes?|pot|pool|fund|side|money"
    r"|average|avg|date|buy|ins?|buyins?|rebuys|add|ons|rake|kitty|payouts?|paid|out|league"
    r"|(?:dealer|house)(?:\W?s)?\W{1,2}(?:tips?|tokes?|fees?|cut)|tips|expenses"
    r"|collected|points|jackpot|attendance|first|second|third|\d+(?:st|nd|rd|th)|place)\b[\W\d]*)++",
    re.IGNORECASE,
)
_FOOTER = re.compile(
    r"[$€£#]?[\d ,.:/-]*[$€£]?"
    r"|\d+ (?:players|entries|entrants|rows|records|names|people)\b.*|number of \w+\W*\d*"
    r"|page \d+(?: ?(?:of|/) ?\d+)?|end of (?:list|report|file)"
    r"|(?:generated|exported|printed|created|(?:last )?updated)(?::| on | by | at | from | \d).*"
    r"|(?:notes?|source):.*|(?:#|//) \D.*",
    re.IGNORECASE,
)
LONGEST = {
    "name": 100,
    "email": 254,
    "nickname": 100,
    "phone": 40,
    "member_number": 40,
    "country": 60,
    "notes": 4000,
}


@dataclass(frozen=True, slots=True)
class RosterLine:
    row: int
    name: str
    email: str = ""
    nickname: str = ""
    phone: str = ""
    member_number: str = ""
    country: str = ""
    notes: str = ""
    source_id: str = ""  # another program's own id for the player


def roster_line(row: int, values: Mapping[str, str]) -> RosterLine:
    if _SPREADSHEET_ERROR.search(name := values["name"]):
        message = _("Row {row}: “{name}” is a spreadsheet error. Type the player’s name there.")
        raise Unreadable(message.format(row=row, name=brief(name)))
    details = {
        field: _stored(row, value, LONGEST[field])
        for field, value in values.items()
        if field == "name"
        or (field in LONGEST and not (is_blank(value) or _SPREADSHEET_ERROR.match(value)))
    }
    return RosterLine(row, **details)


def _stored(row: int, value: str, longest: int) -> str:
    if guarded := _GUARDED.fullmatch(value):
        value = (guarded[1] or guarded[2]).strip() or value
    value = unicodedata.normalize("NFC", value)
    if len(value) > longest:
        raise Unreadable(
            _("Row {row}: “{value}” is longer than {longest} characters. Shorten it.").format(
                row=row, value=brief(value), longest=longest
            )
        )
    return value


def looks_like_title(text: str) -> bool:
    return bool(_TITLE.search(text) or DATE.search(text))


def is_no_name(text: str) -> bool:
    """A total, a page number or a remark, which no player is called."""
    return bool(_FOOTER.fullmatch(text) or _BOOKKEEPING.fullmatch(text))


def is_name_part(text: str) -> bool:
    return bool(_NAME_PART.fullmatch(text))


def is_full_name(text: str) -> bool:
    """Two words or more, not counting the “van” of a surname."""
    return sum(not _PARTICLE.fullmatch(word) for word in text.lower().split()) > 1


def first_name_first(row: int, name: str, warnings: Warnings) -> str:
    """Turns “Baker, Ada” round, and leaves “Ada Baker, Jr.” alone."""
    if "," not in name:
        return name
    parts = [part.strip() for part in name.split(",")]
    suffixes = [parts.pop()] if SUFFIX.fullmatch(parts[-1]) else []
    if len(parts) != 2 or not all(map(is_name_part, parts)):
        return name
    turned = ", ".join([f"{parts[1]} {parts[0]}", *suffixes])
    warnings.once(
        _("Names with a comma were read as “Last, First”: row {row}, “{name}”, is “{turned}”."),
        row=row,
        name=brief(name),
        turned=brief(turned),
    )
    return turned
