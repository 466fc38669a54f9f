"""What a league knows of recurring events. `schedule` imports this package, never the reverse."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta
from typing import Protocol

from django.db.models import Q, QuerySet
from django.utils import timezone

from leagues.models import League
from tournaments.models import Entry, Tournament

ABANDONED_AFTER = timedelta(hours=12)  # an unfinished night that was due longer ago is abandoned


class Series(Protocol):
    """The part of `schedule.models.Series` that leagues use."""

    name: str

    @property
    def pk(self) -> int: ...
    @property
    def template(self) -> Tournament: ...
    def dates(self, since: date, until: date | None = None) -> Iterator[date]: ...
    def falls_on(self, day: date) -> bool: ...
    def start_on(self, day: date) -> datetime: ...
    def today(self, now: datetime) -> date: ...


def open_nights() -> QuerySet[Tournament]:
    """Return every series' nights that are open and have not finished, the soonest first."""
    unfinished = Tournament.objects.filter(night__isnull=False, archived=False, finished_at=None)
    return unfinished.filter(starts_at__gte=timezone.now() - ABANDONED_AFTER).order_by("starts_at")


def still_to_play() -> QuerySet[Tournament]:
    """Return every tournament that has not begun, unless its start is long past."""
    begun = Q(flights__clock_started=True) | Q(pk__in=Entry.objects.out().values("tournament"))
    waiting = Tournament.objects.filter(finished_at=None).exclude(begun)
    return waiting.exclude(starts_at__lt=timezone.now() - ABANDONED_AFTER)


def series_of(league: League) -> Series | None:
    """Find a series that has dates to come, and whose template or any night is in the league."""
    in_league = Tournament.objects.filter(league_nights__season__league=league).values("pk")
    by_night = Tournament.objects.filter(pk__in=in_league, night__series__stopped=False)
    by_template = Tournament.objects.filter(pk__in=in_league, template_of__stopped=False)
    series: Series
    if template := by_template.order_by("id").last():
        series = template.template_of.filter(stopped=False).latest("id")
    elif newest := by_night.order_by("id").last():
        series = newest.night.series
    else:
        return None
    return series if any(series.dates(series.today(timezone.now()))) else None


def has_a_night_at(series: Series, start: datetime) -> bool:
    day = series.today(start)
    planned = series.falls_on(day) and series.start_on(day) == start
    return planned or open_nights().filter(night__series=series.pk, starts_at=start).exists()
