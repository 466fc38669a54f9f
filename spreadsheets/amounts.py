"""Chip amounts as people write them: 1,000, 1.000, 1 000, 1k, 1,5k, 2M."""

import re
from decimal import Decimal

from spreadsheets.rows import fold

# An amount inside a line of text. It never gives digits back, so 25 is not found in 250.
AMOUNT = r"(?<![\d.])(?>\d+(?:[.,'’]\d+)*(?: ?k\b|m\b|mm\b| ?mio\b)?)"
BETWEEN_BLINDS = r" ?[-/–—\\] ?"

_PARTS = re.compile(r"(?:t?[$€£]|t)? ?(\d[\d.,'’ ]*?) ?(k|mm?|mio)?(?: ?[$€£]| chips)?")
_SCIENTIFIC = re.compile(r"\d(?:\.\d+)?e\+?\d\d?")
# The middle group of two digits is for lakhs: 1,00,000.
_GROUPED = re.compile(r"([1-9]\d{0,2}([.,'’ ])(?:\d\d\2)*\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_PLAIN = re.compile(r"(0|[1-9]\d*)(?:[.,](\d\d?|\d{4,}))?")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def chips(text: str) -> int | None:
    """None unless the text can be only one whole number of chips."""
    text = fold(text).strip()
    if len(text) > 30:
        return None
    if _SCIENTIFIC.fullmatch(text):
        return _whole(Decimal(text))
    if not (parts := _PARTS.fullmatch(text)):
        return None
    digits, suffix = parts.groups()
    if grouped := _GROUPED.fullmatch(digits):
        if suffix and grouped[2] in ".,":
            return None  # 1,250k is 1,250 in Paris and 1,250,000 in London
        whole, fraction = re.sub(r"\D", "", grouped[1]), grouped[3]
    elif plain := _PLAIN.fullmatch(digits):
        whole, fraction = plain.groups()
    else:
        return None
    scale = 1 if not suffix else 1_000 if suffix == "k" else 1_000_000
    return _whole(Decimal(f"{whole}.{fraction or 0}") * scale)


def _whole(value: Decimal) -> int | None:
    return int(value) if value == int(value) else None


def blinds(text: str) -> list[int] | None:
    """The amounts in “100/200” or “100-200-25”."""
    parts = re.split(BETWEEN_BLINDS, fold(text))
    if len(parts) < 2 or _DATE.fullmatch(text):
        return None
    # In “1.5/3k” the k serves both.
    if len(parts) == 2 and parts[1][-1:] in ("k", "m"):
        small, big = chips(parts[0] + parts[1][-1]), chips(parts[1])
        if small and big and are_usual(small, big):
            return [small, big]
    amounts = [amount for part in parts if (amount := chips(part)) is not None]
    return amounts if len(amounts) == len(parts) else None


def are_usual(small_blind: int, big_blind: int, ante: int = 0) -> bool:
    """Whether a card room would play these; it tells blinds from other figures."""
    return 0 < small_blind <= big_blind <= 4 * small_blind and ante <= 2 * big_blind
