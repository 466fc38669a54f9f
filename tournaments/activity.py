"""Whether anybody is still playing, which a clock that was left alone cannot say."""

from datetime import datetime, timedelta

from django.db.models import OuterRef, QuerySet, Subquery

from tournaments.commands.outages import OutageNoticed
from tournaments.models import Event, Flight
from tournaments.rules.clock import next_boundary

LONGEST_PAUSE = timedelta(hours=2)  # a dinner break fits


def last_at(flight: Flight) -> datetime | None:
    """When the log last told of it."""
    latest = _latest(tournament=flight.tournament_id, flight=flight).first()
    return latest.at if latest else None


def any_clock_in_use(now: datetime) -> bool:
    """One that counts down, or stands still (paused, or at its last 0:00) while play goes on."""
    latest = _latest(tournament=OuterRef("tournament"), flight=OuterRef("pk"))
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


def _latest(**which: object) -> QuerySet[Event]:
    # An outage is logged whenever the server wakes beside a clock that was left running.
    return Event.objects.filter(**which).exclude(kind=OutageNoticed.kind).order_by("-sequence")
