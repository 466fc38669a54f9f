"""How long a level lasts: 20, 20 min, 1h30, 20:00, 0:20:00."""

import re
from collections.abc import Sequence
from itertools import pairwise

from engine.translation import gettext as _
from spreadsheets.errors import Unreadable
from spreadsheets.rows import Row, Warnings, brief, fold

SECOND, MINUTE, HOUR = 1, 60, 3600

_FIGURE = r"\d{1,5}(?:[.,]\d\d?)?"
_HOURS = r"(?:hours?|hrs?|h|std|stunden?|heures?|horas?|uur)(?![a-z])\.?"
_MINUTES = r"(?:minut[a-z]*|mins?|mn|мин[а-я]*)(?![a-z])\.?"
_SECONDS = r"(?:seconds?|secs?|sek(?:unden)?)(?![a-z])\.?"
CLOCK = r"(?<![\d:])\d{1,3}:\d\d(?::\d\d)?(?![\d:])"
# A length inside a line of text. A bare “m” or “s” is not one: think of 2M chips, or the 25s.
LENGTH = (
    rf"(?<![\d.:])(?:{_FIGURE}[ -]?{_HOURS}(?: ?\d\d? ?(?:{_MINUTES}|m\b)|\d\d\b)?"
    rf"|{_FIGURE}[ -]?{_MINUTES}(?: ?\d\d? ?{_SECONDS})?|\d{{1,3}}['’](?!\w)|\d{{1,5}} ?{_SECONDS})"
)

_WORDED = re.compile(
    rf"(?:({_FIGURE})[ -]?{_HOURS} ?)?(?:({_FIGURE})[ -]?(?:{_MINUTES}|m|['’]|$) ?)?"
    rf"(?:({_FIGURE})[ -]?(?:{_SECONDS}|s))?"
)
_MOMENT = r"\d{1,3}(?::\d\d)?"
_ELAPSED = re.compile(rf"({_MOMENT}) ?(?:[-–]|to) ?({_MOMENT})(?![\d/,-])(?: ?\(?{_MINUTES}\)?)?")
_UNITS = {
    re.compile(rf"{_HOURS}|hh"): HOUR,
    re.compile(rf"{_MINUTES}|mm?"): MINUTE,
    re.compile(rf"{_SECONDS}|ss?"): SECOND,
}


def unit_named(word: str) -> int | None:
    return next((unit for pattern, unit in _UNITS.items() if pattern.fullmatch(word)), None)


def seconds_in(text: str, unit: int | None, row: int, warnings: Warnings) -> int:
    """Read a length. `unit` is the seconds in a bare figure, if the column's heading says."""
    length = fold(text).strip()
    if clock := re.fullmatch(rf"({CLOCK})(?: ?({_MINUTES}|{_HOURS}))?", length):
        unit = unit_named(clock[2]) if clock[2] else unit
        seconds = _clock_seconds(clock[1], unit, row, warnings)
    elif re.fullmatch(r"\d{1,6}(?:[.,](?:\d\d?|\d{4,20}))?", length):
        seconds = round(_figure(length) * (unit or MINUTE))
    elif len(length) < 40 and (worded := _WORDED.fullmatch(length)):
        hours, minutes, rest = (_figure(part or "0") for part in worded.groups())
        seconds = round(hours * HOUR + minutes * MINUTE + rest)
    else:
        seconds = 0
    if not seconds:
        raise Unreadable(
            _("Row {row}: “{text}” is not a length. Write it in minutes, like 20.").format(
                row=row, text=brief(text)
            )
        )
    return seconds


def are_start_times(texts: Sequence[str]) -> bool:
    """Whether a column has times of day or running totals, which only rise, and not lengths."""
    if any(re.search(r"\d ?[ap]\.?m\b", text, re.IGNORECASE) for text in texts):
        return True
    times = [[int(part) for part in re.findall(r"\d{1,6}", text)] for text in texts]
    if len(times) < 2 or not all(times):
        return False
    if len(times) < 5 and not all(":" in text for text in texts):
        return times[0] == [0]
    past_midnight = {(23, 0), (12, 1)}
    return all(a < b or (a[0], b[0]) in past_midnight for a, b in pairwise(times))


def with_ranges_as_lengths(rows: Sequence[Row]) -> list[Row]:
    """Rewrite a column of elapsed times, “0-20”, “20-40” and so on, as “20 min” each.

    Blinds can run on in the same way, but never start from 0.
    """
    rows = [Row(row.number, dict(row.cells)) for row in rows]
    reached: dict[int, int] = {}  # by column
    for row in rows:
        for column, cell in row.cells.items():
            match = _ELAPSED.match(cell.lower())
            if match and (column in reached or _minutes(match[1]) == 0 or ":" in match[1]):
                start, end = _minutes(match[1]), _minutes(match[2])
                start -= start - 1 == reached.get(column)  # as in “0-20”, “21-40”
                minutes = (end - start) % (12 * 60)  # the clock may pass noon or midnight
                row.cells[column], reached[column] = f"{minutes} min{cell[match.end() :]}", end
    return rows


def _minutes(moment: str) -> int:
    hours, _colon, minutes = moment.rpartition(":")
    return 60 * int(hours or 0) + int(minutes)


def _figure(text: str) -> float:
    return float(text.replace(",", "."))


def _clock_seconds(clock: str, unit: int | None, row: int, warnings: Warnings) -> int:
    """Read 1:30 as hours or as minutes, whichever is likelier. Returns 0 if it is neither."""
    first, second, *third = map(int, clock.split(":"))
    if max((second, *third)) > 59:
        return 0
    as_hours, as_minutes = first * HOUR + second * MINUTE + sum(third), first * MINUTE + second
    if third:
        # A spreadsheet takes a typed 20:00 for twenty hours, and shows 20:00:00.
        seconds = as_minutes if first >= 10 and third == [0] else as_hours
        doubtful = seconds != as_hours
    elif first == 0 or first >= 5:
        seconds, doubtful = as_minutes if first else as_hours, False
    elif unit:
        seconds, doubtful = as_hours if unit == HOUR else as_minutes, False
    else:
        seconds, doubtful = as_hours if first <= 2 else as_minutes, True
    if doubtful:
        warnings.add(
            _("Row {row}: “{text}” was read as {minutes:g} minutes."),
            row=row,
            text=clock,
            minutes=seconds / MINUTE,
        )
    return seconds
