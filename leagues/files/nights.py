"""The nights that a file holds, and how their cells are read."""

import datetime
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from engine.translation import gettext as _
from leagues.files.cells import CellParser, is_only_a_date
from leagues.rules.arithmetic import ZERO
from players.files.names import RosterLine
from spreadsheets.errors import MAX_FILE_ROWS, TooLarge
from spreadsheets.rows import brief

MOST_NIGHTS = 500


@dataclass(frozen=True, slots=True)
class SpreadsheetResult:
    person: RosterLine
    place: int | None = None
    points: Decimal | None = None
    knockouts: Decimal = ZERO
    won_minor: int = 0


@dataclass(slots=True)
class SpreadsheetNight:
    name: str = ""
    date: datetime.date | None = None
    entries: int | None = None
    buy_in_minor: int = 0
    results: list[SpreadsheetResult] = field(default_factory=list)


def check_size(nights: Sequence[SpreadsheetNight]) -> None:
    if len(nights) > MOST_NIGHTS or sum(len(night.results) for night in nights) > MAX_FILE_ROWS:
        message = _("The file has over {nights} nights or {results:,} results. Split it by season.")
        raise TooLarge(message.format(nights=MOST_NIGHTS, results=MAX_FILE_ROWS))


def read_night(
    parser: CellParser, row: int, name: str, day: str = "", heading: str = ""
) -> SpreadsheetNight:
    """A night that is only a number is named after its column's `heading`, as in “Week 3”."""
    date = parser.day(row, day or name)
    if day and date is None:
        message = _("“{text}” is no date with a year, so it is kept as part of the night’s name.")
        parser.warnings.once(message, text=brief(day))
    if date and not day and is_only_a_date(name):
        name = ""
    elif number := re.fullmatch(r"0*([0-9]{1,4})(?:[.,]0+)?", name):
        name = f"{(heading or _('Night')).split()[0].title()} {number[1]}"
    return SpreadsheetNight(f"{name} {'' if date else day}".strip()[:100], date)


def read_details(
    parser: CellParser, row: int, night: SpreadsheetNight, values: Mapping[str, str]
) -> None:
    if "entries" in values:
        night.entries = parser.count(row, values["entries"]) or None
    if "buy_in" in values:
        night.buy_in_minor = parser.minor(row, values["buy_in"])


def read_result(
    parser: CellParser, person: RosterLine, values: Mapping[str, str]
) -> SpreadsheetResult | None:
    row = person.row
    place = parser.place(row, values["place"]) if "place" in values else None
    points = parser.points(row, values["points"]) if "points" in values else None
    if place is None and points is None:
        return None
    knockouts = parser.knockouts(row, values.get("knockouts", "0"))
    won = parser.minor(row, values["won"]) if "won" in values else 0
    return SpreadsheetResult(person, place, points, knockouts, won)
