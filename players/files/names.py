"""Telling a name from a title or a footer, and cleaning one player's details for storing."""

import re
import unicodedata
from dataclasses import dataclass

from engine.translation import gettext as _
from spreadsheets.errors import Unreadable
from spreadsheets.rows import Warnings, brief, is_blank

EMAIL = re.compile(r"(?<![\w.+'%-])\w[\w.+'%-]*+@[\w-]++(?:\.[\w-]++)++")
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
_FOOTER = re.compile(
    r"(?:(?:grand |sub)?totals?|totale|totaal|sum|summe|gesamt|count|anzahl|number of \w+)"
    r"(?: (?:of )?(?:players|entries|entrants|rows|records))?(?:\W[\W\d]*(?:players|entries)?)?"
    r"|\d+ (?:players|entries|entrants|rows|records|names|people)\b.*"
    r"|page \d+(?: ?(?:of|/) ?\d+)?|end of (?:list|report|file)"
    r"|(?:generated|exported|printed|created|(?:last )?updated)(?::| on | by | at | from | \d).*"
    r"|(?:notes?|source):.*|(?:#|//) \D.*",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class RosterLine:
    row: int
    name: str
    email: str = ""
    nickname: str = ""
    phone: str = ""
    member_number: str = ""


def roster_line(
    row: int, name: str, email: str, nickname: str = "", phone: str = "", member_number: str = ""
) -> RosterLine:
    if _SPREADSHEET_ERROR.search(name):
        raise Unreadable(
            _("Row {row}: “{name}” is a spreadsheet error. Type the player’s name there.").format(
                row=row, name=brief(name)
            )
        )
    return RosterLine(
        row,
        _stored(row, name, 100),
        _stored(row, email, 254),
        _detail(row, nickname, 100),
        _detail(row, phone, 40),
        _detail(row, member_number, 40),
    )


def _detail(row: int, value: str, longest: int) -> str:
    if is_blank(value) or _SPREADSHEET_ERROR.match(value):
        return ""
    return _stored(row, value, longest)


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


def missing_name(row: int, detail: str) -> Unreadable:
    return Unreadable(
        _("Row {row} has “{detail}” but no name. Add the name or remove the row.").format(
            row=row, detail=brief(detail)
        )
    )


def looks_like_title(text: str) -> bool:
    return bool(_TITLE.search(text) or DATE.search(text))


def is_footer(text: str) -> bool:
    """A total, a page number or a remark, which no player is called."""
    return bool(_FOOTER.fullmatch(text))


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
