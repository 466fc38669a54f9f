"""What is on and when: the public calendar, and a series' coming dates for its director."""

import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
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
    terms: Tournament  # for a planned night, the series' template, which may be unlisted
    path: str = ""

    @property
    def awaits_start(self) -> bool:
        if self.status is Status.OPEN:
            return not self.terms.flight.clock_started
        return self.status is Status.PLANNED

    @property
    def length(self) -> timedelta:
        """A guess for calendar apps. It is capped, since most levels are never reached."""
        return min(timedelta(seconds=sum(row.seconds for row in self.terms.levels)), LONGEST_NIGHT)


@dataclass(frozen=True, slots=True)
class SeriesDate:
    starts_at: datetime
    status: Status
    tournament: Tournament | None
    opens_on: date | None  # while it is only planned
    date: date


def room_zone() -> ZoneInfo:
    """The room's time zone, taken to be that of the newest tournament."""
    return ZoneInfo(defaults.regional_terms().time_zone)


def calendar(since: date, until: date, now: datetime) -> list[Item]:
    """Everything public on these dates, both included, in order of starting."""
    items = [*_tournament_items(since, until), *_planned_items(since, until, now)]
    return sorted(items, key=lambda item: (item.starts_at, item.name, item.uid))


def starting(now: datetime, within: timedelta) -> Iterator[Item]:
    """What starts next, soonest first. A late one stays until it starts or has been missed."""
    # A tournament with no start time is taken to be about to begin if it has lately sold entries.
    untimed = Tournament.objects.filter(
        public=True,
        archived=False,
        finished_at=None,
        starts_at=None,
        entries__void=False,
        entries__created_at__gte=now - LATEST_START,
    ).exclude(flights__clock_started=True)
    for tournament in untimed.distinct().order_by("id"):
        yield Item(_tournament_uid(tournament), tournament.name, now, Status.OPEN, tournament)
    for item in calendar(now.date() - timedelta(1), now.date() + within, now):
        if item.starts_at >= now - LATEST_START and item.awaits_start:
            yield item


def upcoming(now: datetime, within: timedelta) -> list[Item]:
    """What has a time and has not begun, with any night that is cancelled."""
    items = calendar(now.date() - timedelta(1), now.date() + within, now)
    to_come = (item for item in items if item.starts_at >= now - LATEST_START)
    return [item for item in to_come if item.awaits_start or item.status is Status.CANCELLED]


def item_of(tournament: Tournament) -> Item | None:
    """The item for the flight that this instance is about, or None if it has no start time."""
    if tournament.scheduled_at is None:
        return None
    night: Night | None = getattr(tournament, "night", None)
    # A series' date keeps its uid when it gets a tournament, so subscribers see no duplicate.
    uid = _night_uid(night.series, night.date) if night else _tournament_uid(tournament)
    return Item(
        uid if tournament.flight.is_first else uuid.uuid5(uid, tournament.address),
        tournament.title,
        tournament.scheduled_at.astimezone(tournament.zone),
        _status_of(tournament),
        tournament,
        "" if tournament.archived else reverse("follow", args=[tournament.address]),
    )


def coming(series: Series, now: datetime, most: int) -> list[SeriesDate]:
    """A series' next dates, with any night that is still on although the pattern has changed."""
    since = series.first_playable(now)
    nights = series.nights.filter(date__gte=since).select_related("tournament")
    known = {night.date: night for night in nights}
    days = {*islice(series.dates(since), most)}
    days |= {day for day, night in known.items() if not is_off(night)}
    return [_series_date(series, known.get(day, Night(date=day))) for day in sorted(days)[:most]]


def _tournament_items(since: date, until: date) -> Iterator[Item]:
    """The flights of tournaments that exist, including those of skipped nights."""
    near = [
        datetime.combine(day, time(), UTC) for day in (since - timedelta(1), until + timedelta(2))
    ]
    with_a_flight = Flight.objects.filter(starts_at__range=near).values("tournament")
    listed = Tournament.objects.filter(
        Q(starts_at__range=near) | Q(pk__in=with_a_flight), public=True
    )
    for tournament in listed.with_flights().select_related("night__series"):
        night: Night | None = getattr(tournament, "night", None)
        if tournament.archived and not (night and night.off == Night.Off.SKIPPED):
            continue
        items = filter(None, map(item_of, tournament.per_flight()))
        yield from (item for item in items if since <= item.starts_at.date() <= until)


def _planned_items(since: date, until: date, now: datetime) -> Iterator[Item]:
    """The dates of public series that have no tournament yet."""
    for series in Series.objects.filter(public=True, stopped=False).select_related("template"):
        known = {night.date: night for night in series.nights.filter(date__range=(since, until))}
        for day in series.dates(max(since, series.first_playable(now)), until):
            if day not in known or known[day].tournament_id is None:
                start = series.start_on(day).astimezone(series.template.zone)
                status = Status.CANCELLED if day in known else Status.PLANNED
                yield Item(_night_uid(series, day), series.name, start, status, series.template)


def _series_date(series: Series, night: Night) -> SeriesDate:
    tournament, planned = night.tournament, series.start_on(night.date)
    start = ((tournament and tournament.starts_at) or planned).astimezone(series.template.zone)
    if tournament or night.off:
        status = _status_of(tournament) if tournament else Status.CANCELLED
        return SeriesDate(start, status, tournament, None, night.date)
    opens_on = night.date - timedelta(series.days_ahead)
    return SeriesDate(start, Status.PLANNED, None, opens_on, night.date)


def _status_of(tournament: Tournament) -> Status:
    if tournament.finished_at:
        return Status.FINISHED
    return Status.CANCELLED if tournament.archived else Status.OPEN


def _night_uid(series: Series, day: date) -> uuid.UUID:
    return uuid.uuid5(series.uid, day.isoformat())


def _tournament_uid(tournament: Tournament) -> uuid.UUID:
    return uuid.uuid5(uuid.NAMESPACE_URL, f"{tournament.slug} {tournament.created_at.isoformat()}")
