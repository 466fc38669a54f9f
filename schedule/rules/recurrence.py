"""The dates of a series, and the moment at which each night starts."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from typing import Literal
from zoneinfo import ZoneInfo

from dateutil import rrule

from engine.refusal import Invalid
from engine.translation import gettext as _

LAST = -1  # week of the month
# A laptop is often switched on after the advertised time, and that night is still to be played.
LATEST_START = timedelta(hours=3)


class Repeats(StrEnum):
    DAILY = "daily"
    WEEKLY = "weekly"
    MONTHLY = "monthly"


FREQUENCIES: dict[Repeats, Literal[1, 2, 3]] = {
    Repeats.DAILY: rrule.DAILY,
    Repeats.WEEKLY: rrule.WEEKLY,
    Repeats.MONTHLY: rrule.MONTHLY,
}


@dataclass(frozen=True, slots=True)
class Recurrence:
    repeats: Repeats
    first_date: date
    last_date: date | None = None
    every: int = 1  # days, weeks or months
    weekdays: tuple[int, ...] = ()  # Monday is 0
    week: int = 1  # of the month

    def check(self) -> None:
        if self.repeats is not Repeats.DAILY and not self.weekdays:
            raise Invalid(_("Choose at least one day of the week."))
        if self.last_date and self.last_date < self.first_date:
            raise Invalid(_("The last date is before the first."))
        if next(self.dates(self.first_date), None) is None:
            raise Invalid(_("No date between the first and the last fits that pattern."))

    def dates(self, since: date, until: date | None = None) -> Iterator[date]:
        """The dates from `since` to `until` inclusive. With no last date either, it never ends."""
        last = min(filter(None, (until, self.last_date)), default=None)
        # Weeks and months are counted from the first night, or a fortnightly Monday game that is
        # set up on a Friday would miss the coming Monday.
        opening = self._rule(_midnight(self.first_date), every=1)[0]
        for moment in self._rule(opening, self.every).xafter(_midnight(since), inc=True):
            if last and moment.date() > last:
                return
            yield moment.date()

    def _rule(self, start: datetime, every: int) -> rrule.rrule:
        week = self.week if self.repeats is Repeats.MONTHLY else None
        days = [rrule.weekday(day, week) for day in self.weekdays]
        return rrule.rrule(
            FREQUENCIES[self.repeats],
            start,
            interval=every,
            wkst=rrule.MO,
            byweekday=None if self.repeats is Repeats.DAILY else days,
        )


def start_on(day: date, wall_clock: time, zone: ZoneInfo) -> datetime:
    """The start in UTC. A time that summer time skips is an hour later; a repeat is the first."""
    return datetime.combine(day, wall_clock, zone).astimezone(UTC)


def first_playable(now: datetime, wall_clock: time, zone: ZoneInfo) -> date:
    """The earliest date whose night has not been missed."""
    day = (now - LATEST_START).astimezone(zone).date()
    return day if start_on(day, wall_clock, zone) >= now - LATEST_START else day + timedelta(1)


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time.min)
