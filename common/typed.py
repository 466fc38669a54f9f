"""Reading chips, numbers and times from the text that staff type."""

import re
from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

from django.http import QueryDict

from engine.refusal import Invalid
from engine.translation import gettext as _
from spreadsheets import amounts


def chips(text: str) -> int:
    amount = amounts.chips(text)
    if amount is None:
        raise Invalid(
            _("“{text}” is not a number of chips. Try 41,700 or 41.7k.").format(text=text)
        )
    return amount


def several_chips(text: str) -> list[int]:
    """A list with spaces, slashes or commas between amounts. “1,000” and “2,500” are one each."""
    # No set of chips jumps from 1, 2, 7 or 12 straight to 250 or 500, so that comma is a thousand.
    text = re.sub(r"\b(?:[127]|12),(?:250|500)(?:,000)*\b", lambda m: m[0].replace(",", ""), text)
    words = re.split(r"[\s;/]+", re.sub(r",(?!000\b)", " ", text))
    return [chips(word) for word in words if word]


def whole_number(text: str) -> int | None:
    """Plain digits, such as an id, or None for anything else."""
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 14 else None


def keyed(name: str, form: QueryDict) -> Iterator[tuple[str, str]]:
    """The key and text of each input named `name-key` that is filled in."""
    for field in form:
        if field.startswith(f"{name}-") and (text := form.get(field, "").strip()):
            yield field.removeprefix(f"{name}-"), text


def seconds(text: str) -> int:
    """20 and 7.5 are minutes; 12:34 is minutes and seconds; 1:30:00 has hours too."""
    text = text.strip()
    if clock := re.fullmatch(r"(?:([0-9]{1,2}):)?([0-9]{1,4}):([0-5][0-9])", text):
        return int(clock[1] or 0) * 3600 + int(clock[2]) * 60 + int(clock[3])
    if re.fullmatch(r"[0-9]{1,3}([.,][0-9])?", text):
        return int(Decimal(text.replace(",", ".")) * 60)
    raise Invalid(_("“{text}” is not a time. Try 20 for minutes, or 12:34.").format(text=text))


def minutes(total_seconds: int) -> str:
    """Write a length so that `seconds` reads it back: 20, or 12:34."""
    count, rest = divmod(total_seconds, 60)
    return f"{count}:{rest:02}" if rest or count > 999 else str(count)


def local_time(text: str, zone: ZoneInfo) -> datetime:
    """What a datetime-local input sends, as a moment in this time zone."""
    try:
        return datetime.fromisoformat(text).replace(tzinfo=zone)
    except ValueError:
        raise Invalid(_("Write it like 2026-03-06 19:30.")) from None
