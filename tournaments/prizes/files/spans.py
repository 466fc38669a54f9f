"""Read a range of places or of field sizes, however a payout table words it."""

import re
from typing import NamedTuple

from spreadsheets.rows import fold

PLACE = r"places?|pos(?:ition)?|rank|finish|platz|rang|puesto|lugar|posto|plaats"
FIELD = r"players?|entr(?:y|ies|ants)|runners|field(?: size)?|spieler|joueurs|jugadores|spelers"
_NOISE = re.compile(rf"\([^()]*\)|\b(?:{PLACE}|{FIELD}|from)\b|[#:%*]|^'")
ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th|er|eme|e|o|°|\.0*)(?!\w)")
_THOUSANDS = re.compile(r"(?<=\d)[,.' ](?=\d{3}(?!\d))")
_RANGE = re.compile(r"(\d{1,7})(?: ?(?:[-‐‑–—−&]|\.\.|to|bis|a|and) ?(\d{1,7}))?")
_UP_TO = re.compile(r"(?:up ?to|to|max\.?|bis|<=|≤) ?(\d{1,7})|(\d{1,7}) or (?:fewer|less)")
_UNDER = re.compile(r"(?:<|under|below|(?:less|fewer) than) ?(\d{1,7})")
_FROM = re.compile(
    r"(\d{1,7}) ?(?:\+|plus|(?:or|and|&) (?:more|up|over|above))|(?:>=|≥|ab) ?(\d{1,7})"
)
_OVER = re.compile(r"(?:>|over|above|more than) ?(\d{1,7})")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = "|".join(_MONTHS)
DATE = re.compile(rf"\d{{4}}-\d\d-\d\d|\d\d?-(?:{_MONTH})|(?:{_MONTH})-\d\d?")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


class Span(NamedTuple):
    """Places or field sizes. An end is None where the label leaves it open."""

    least: int | None
    most: int | None


def read_span(text: str) -> Span | None:
    text = fold(text)
    if DATE.fullmatch(text):
        return _span_of_date(text)
    text = ORDINAL.sub("", _THOUSANDS.sub("", _NOISE.sub("", text))).strip(" )")
    if text in _ORDINALS:
        text = str(_ORDINALS.index(text) + 1)
    if match := _RANGE.fullmatch(text):
        return Span(int(match[1]), int(match[2] or match[1]))
    if match := _UP_TO.fullmatch(text):
        return Span(None, int(match[1] or match[2]))
    if match := _UNDER.fullmatch(text):
        return Span(None, int(match[1]) - 1)
    if match := _FROM.fullmatch(text):
        return Span(int(match[1] or match[2]), None)
    return Span(int(match[1]) + 1, None) if (match := _OVER.fullmatch(text)) else None


def _span_of_date(text: str) -> Span:
    """Recover a range such as “5-8” that a spreadsheet has turned into 8 May or 5 August."""
    parts = [_MONTHS.index(part) + 1 if part in _MONTHS else int(part) for part in text.split("-")]
    if len(parts) == 3:
        year, month, day = parts
        parts = [month, year % 100 if day == 1 and year % 100 > 31 else day]  # “11-50” is 1950
    return Span(min(parts), max(parts))
