"""Suggestions for what comes next: a season's name, or a night's name and start."""

import re
from datetime import datetime, timedelta

LONGEST_NAME = 100
WEEK = timedelta(days=7)
_YEAR_SPAN = re.compile(r"\b([0-9]{4})([/–-])([0-9]{2}|[0-9]{4})$")
_NUMBER = re.compile(r"(?<![0-9$€£¥.,])[0-9]{1,4}(?![0-9]|[.,][0-9]|[kK$€£])")


def next_season(name: str) -> str:
    """“2026/27” gives “2027/28”, and “Season 3” gives “Season 4”."""
    if span := _YEAR_SPAN.search(name):
        return f"{name[: span.start()]}{_one_more(span[1])}{span[2]}{_one_more(span[3])}"
    return _with_next_count(name, list(_NUMBER.finditer(name)), 2)


def next_night(name: str, number: int, restart: bool = False) -> str:
    """Count on from the last night's name: “Night 3” gives “Night 4”.

    `number` is used if `restart` is set or the name has no count. A year or a price is not a count.
    """
    counts = [
        match
        for match in _NUMBER.finditer(name)
        if len(match[0]) < 4 and not name[: match.start()].endswith(" of ")  # “Week 3 of 10”
    ]
    return _with_next_count(name, counts, number, restart)


def next_start(last: datetime, now: datetime) -> datetime:
    """Return the same weekday and local time, in the first later week that is still to come."""
    return last + WEEK * max(1, (now - last) // WEEK + 1)


def _with_next_count(
    name: str, counts: list[re.Match[str]], number: int, restart: bool = False
) -> str:
    if not counts:
        return f"{name[: LONGEST_NAME - 7]} {number}"
    last = counts[-1]
    count = str(number) if restart else _one_more(last[0])
    return (name[: last.start()] + count + name[last.end() :])[:LONGEST_NAME]


def _one_more(digits: str) -> str:
    return str(int(digits) + 1).zfill(len(digits))
