"""What is on, and when: for the public, and for the director of a series."""

import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import StrEnum
from itertools import islice
from zoneinfo import ZoneInfo

from django.db.models import Q
from django.urls import reverse

from schedule.models import Night, Series
from schedule.nights import is_off
from schedule.rules.recurrence import LATEST_START
from tournaments.models import Flight, Tournament
from tournaments.state import defaults

LONGEST_NIGHT = timedelta(hours=6)


class Status(StrEnum):
    PLANNED = "planned"  # it has no tournament yet
    OPEN = "open"
    FINISHED = "finished"
    CANCELLED = "cancelled"


@dataclass(frozen=True, slots=True)
class Item:
    """One flight on the public calendar."""

    uid: uuid.UUID
    name: str
    starts_at: datetime  # in its own time zone
    status: Status
    terms: Tournament  # its own, or for a planned night the template, which may be unlisted
    path: str = ""

    @property
    def is_to_start(self) -> bool:
        if self.status is Status.OPEN:
            return not self.terms.flight.clock_started
        return self.status is Status.PLANNED

    @property
    def length(self) -> timedelta:
        """A guess, since a structure has more levels than are ever played."""
        return min(timedelta(seconds=sum(row.seconds for row in self.terms.levels)), LONGEST_NIGHT)


@dataclass(frozen=True, slots=True)
class SeriesDate:
    starts_at: datetime
    status: Status
    tournament: Tournament | None
    opens_on: date | None  # while it is only planned
    date: date


def room_zone() -> ZoneInfo:
    """That of the newest tournament, which the next one is offered too."""
    return ZoneInfo(defaults.habits().time_zone)


def calendar(since: date, until: date, now: datetime) -> list[Item]:
    """Everything public on these dates, both included, in order of starting."""
    items = [*_made(since, until), *_planned(since, until, now)]
    return sorted(items, key=lambda item: (item.starts_at, item.name, item.uid))


def starting(now: datetime, within: timedelta) -> Iterator[Item]:
    """The soonest first. One that is late stays until it starts, or has plainly been missed."""
    # With no time set, taking entries is the sign that it is about to begin.
    untimed = Tournament.objects.filter(
        public=True,
        archived=False,
        finished_at=None,
        starts_at=None,
        entries__void=False,
        entries__created_at__gte=now - LATEST_START,
    ).exclude(flights__clock_started=True)
    for each in untimed.distinct().order_by("id"):
        yield Item(_own_uid(each), each.name, now, Status.OPEN, each)
    for item in calendar(now.date() - timedelta(1), now.date() + within, now):
        if item.starts_at >= now - LATEST_START and item.is_to_start:
            yield item


def _made(since: date, until: date) -> Iterator[Item]:
    near = (since - timedelta(1), until + timedelta(1))
    with_a_flight = Flight.objects.filter(starts_at__date__range=near).values("tournament")
    listed = Tournament.objects.filter(
        Q(starts_at__date__range=near) | Q(pk__in=with_a_flight), public=True
    )
    for tournament in listed.select_related("night__series"):
        night: Night | None = getattr(tournament, "night", None)
        if tournament.archived and not (night and night.off == Night.Off.SKIPPED):
            continue
        # A series' date keeps its identity when it becomes a tournament.
        uid = _uid_of(night.series, night.date) if night else _own_uid(tournament)
        for position, flight in enumerate(tournament.per_flight()):
            start = flight.scheduled_at and flight.scheduled_at.astimezone(tournament.zone)
            if start and since <= start.date() <= until:
                own = uuid.uuid5(uid, flight.address) if position else uid
                path = "" if tournament.archived else reverse("follow", args=[flight.address])
                yield Item(own, flight.title, start, _status_of(tournament), flight, path)


def _planned(since: date, until: date, now: datetime) -> Iterator[Item]:
    for series in Series.objects.filter(public=True, stopped=False).select_related("template"):
        known = {night.date: night for night in series.nights.filter(date__range=(since, until))}
        for day in series.dates(max(since, series.first_playable(now)), until):
            if day not in known or known[day].tournament_id is None:
                start = series.start_on(day).astimezone(series.template.zone)
                status = Status.CANCELLED if day in known else Status.PLANNED
                yield Item(_uid_of(series, day), series.name, start, status, series.template)


def coming(series: Series, now: datetime, most: int) -> list[SeriesDate]:
    """Its next dates, with any night that is still on though the pattern has dropped it."""
    since = series.first_playable(now)
    nights = series.nights.filter(date__gte=since).select_related("tournament")
    known = {night.date: night for night in nights}
    days = {*islice(series.dates(since), most)}
    days |= {day for day, night in known.items() if not is_off(night)}
    return [_dated(series, known.get(day, Night(date=day))) for day in sorted(days)[:most]]


def _dated(series: Series, night: Night) -> SeriesDate:
    made, planned = night.tournament, series.start_on(night.date)
    start = ((made and made.starts_at) or planned).astimezone(series.template.zone)
    if made or night.off:
        status = _status_of(made) if made else Status.CANCELLED
        return SeriesDate(start, status, made, None, night.date)
    opens_on = night.date - timedelta(series.days_ahead)
    return SeriesDate(start, Status.PLANNED, None, opens_on, night.date)


def _status_of(tournament: Tournament) -> Status:
    if tournament.finished_at:
        return Status.FINISHED
    return Status.CANCELLED if tournament.archived else Status.OPEN


def _uid_of(series: Series, day: date) -> uuid.UUID:
    return uuid.uuid5(series.uid, day.isoformat())


def _own_uid(tournament: Tournament) -> uuid.UUID:
    return uuid.uuid5(uuid.NAMESPACE_URL, f"{tournament.slug} {tournament.created_at.isoformat()}")
