"""Suggestions for what comes next: a season's name, or a night's name and start."""

import re
from datetime import datetime, timedelta

LONGEST_NAME = 100
WEEK = timedelta(days=7)
_SPAN = re.compile(r"\b([0-9]{4})([/–-])([0-9]{2}|[0-9]{4})$")
_NUMBER = re.compile(r"(?<![0-9$€£¥.,])[0-9]{1,4}(?![0-9]|[.,][0-9]|[kK$€£])")


def next_season(name: str) -> str:
    """“2026/27” gives “2027/28”, and “Season 3” gives “Season 4”."""
    if span := _SPAN.search(name):
        return f"{name[: span.start()]}{_one_more(span[1])}{span[2]}{_one_more(span[3])}"
    return _counted_on(name, list(_NUMBER.finditer(name)), 2)


def next_night(name: str, number: int, anew: bool = False) -> str:
    """“Night 3” gives “Night 4”, or in a new season `number`. A year or a price is no count."""
    counts = [
        found
        for found in _NUMBER.finditer(name)
        if len(found[0]) < 4 and not name[: found.start()].endswith(" of ")  # “Week 3 of 10”
    ]
    return _counted_on(name, counts, number, anew)


def next_start(last: datetime, now: datetime) -> datetime:
    """The same weekday and time on the clock, in the first later week that is still to come."""
    return last + WEEK * max(1, (now - last) // WEEK + 1)


def _counted_on(name: str, counts: list[re.Match[str]], number: int, anew: bool = False) -> str:
    if not counts:
        return f"{name[: LONGEST_NAME - 7]} {number}"
    last = counts[-1]
    count = str(number) if anew else _one_more(last[0])
    return (name[: last.start()] + count + name[last.end() :])[:LONGEST_NAME]


def _one_more(digits: str) -> str:
    return str(int(digits) + 1).zfill(len(digits))
