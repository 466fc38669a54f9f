"""Reading the flight or day in an event's name, as in “Main Event Day 1B (turbo)”."""

import re
from typing import NamedTuple

_NAME = re.compile(
    r"""(?P<event>.+?) [\s:·,(–—-]+
    (?: day \s? (?P<day>\d\d?) (?P<letter> [a-z]{1,3} | [\s/,-]+ (?:flight\s)? [a-z] )?
      | flight \s (?:1\s?)? (?P<flight>[a-z]|\d)
      | final (?:\s(?:day|table))? (?=\W*$|\s*[(–—-])
    ) \b""",
    re.IGNORECASE | re.VERBOSE,
)
_FOR_A_SEAT = re.compile(r"(?i)\b(?:satellite|sat|qualifier)\b")


class FlightName(NamedTuple):
    event: str
    day: int  # 0 for the last, whichever that is
    letter: str

    @property
    def is_first(self) -> bool:
        return self.day == 1 and self.letter in ("", "a", "1")


def flight_in(name: str) -> FlightName | None:
    """A satellite's name may have the flight that it leads to, which is not its own."""
    if _FOR_A_SEAT.search(name) or not (match := _NAME.match(name)):
        return None
    letter = (match["letter"] or match["flight"] or "")[-1:].lower()
    return FlightName(match["event"], int(match["day"] or bool(match["flight"])), letter)
