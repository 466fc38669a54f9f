"""Whether a tournament is still being played.

The log decides, since a clock can be left running.
"""

from datetime import date, datetime, timedelta
from typing import NamedTuple

from django.db.models import F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from tournaments.clock.commands.controls import ClockStarted
from tournaments.clock.commands.outages import OutageNoticed
from tournaments.models import Event, Flight, Tournament
from tournaments.rules.clock import next_boundary

LONGEST_PAUSE = timedelta(hours=2)  # a dinner break fits
ABANDONED_AFTER = timedelta(days=2)  # longer than any level, and than a pause overnight


class Unfinished(NamedTuple):
    """Flights that have not ended. Only the abandoned list keeps growing over the years."""

    running: QuerySet[Flight]  # the newest first
    waiting: QuerySet[Flight]  # the soonest first, after those with no time
    abandoned: QuerySet[Flight]  # started or due, then left alone; the latest first


def unfinished(tournaments: QuerySet[Tournament], now: datetime) -> Unfinished:
    # Activity in any flight counts for the whole tournament.
    latest = _latest_events(tournament=OuterRef("tournament"))
    flights = Flight.objects.filter(
        tournament__in=tournaments.filter(finished_at=None), void=False, ended_at=None
    ).select_related("tournament")
    flights = flights.alias(
        last_at=Coalesce(Subquery(latest.values("at")[:1]), "tournament__created_at"),
        due_at=Coalesce("starts_at", "tournament__starts_at"),
    )
    since = now - ABANDONED_AFTER
    overdue = Q(due_at__isnull=False, due_at__lt=since)
    left_alone = Q(last_at__lt=since) & (Q(clock_started=True) | overdue)
    active, in_order = flights.exclude(left_alone), ("-tournament", "day", "letter")
    return Unfinished(
        active.filter(clock_started=True).order_by(*in_order),
        active.filter(clock_started=False).order_by(F("due_at").asc(nulls_first=True), *in_order),
        flights.filter(left_alone).order_by("-last_at", *in_order),
    )


def day_of(tournament: Tournament) -> date:
    """The day that it was set for, or else the day that its clock started, in its time zone."""
    started = tournament.events.filter(kind=ClockStarted.kind, undone_by=None).order_by("sequence")
    began = tournament.starts_at or started.values_list("at", flat=True).first()
    return tournament.date_at(began or tournament.created_at)


def last_at(flight: Flight) -> datetime | None:
    """Return the time of the flight's latest event."""
    latest = _latest_events(tournament=flight.tournament_id, flight=flight).first()
    return latest.at if latest else None


def any_clock_in_use(now: datetime) -> bool:
    """Whether any clock is counting down, or is stopped while its log shows recent play."""
    latest = _latest_events(tournament=OuterRef("tournament"), flight=OuterRef("pk"))
    under_way = Flight.objects.filter(
        clock_started=True, ended_at=None, void=False, tournament__finished_at=None
    ).alias(last_at=Subquery(latest.values("at")[:1]))
    if under_way.filter(last_at__gt=now - LONGEST_PAUSE).exists():
        return True
    running = under_way.filter(clock_since__isnull=False, clock_remaining_ms__gt=0)
    return any(
        next_boundary(flight.clock_at(now), flight.levels)
        for flight in running.select_related("tournament")
    )


def _latest_events(**filters: object) -> QuerySet[Event]:
    # Outages are not activity: one is logged whenever the server wakes to a clock left running.
    return Event.objects.filter(**filters).exclude(kind=OutageNoticed.kind).order_by("-sequence")
