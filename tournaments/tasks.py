"""Wake-ups for the clock. The deadline is in the database, so a lost task loses nothing."""

import logging
from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from tournaments.commands import frame, outages, wakeups
from tournaments.models import Flight
from tournaments.rules.clock import next_boundary

logger = logging.getLogger(__name__)

SOON = timedelta(seconds=6)  # a little over the sweep's period


@shared_task(name=wakeups.TASK)
def change_level(flight_id: int, revision: int) -> None:
    """Runs at the end of a level. One that is stale or repeated does nothing."""
    flight = Flight.objects.filter(pk=flight_id, clock_revision=revision).first()
    if flight and not frame.keep_time(flight.tournament.slug):
        wakeups.schedule(flight)  # woken a moment early


@shared_task
def sweep(rearm_all: bool = False) -> None:
    """Catches up on whatever is overdue, and replaces wake-ups that may have been lost."""
    for flight in Flight.objects.filter(seen_at__isnull=False).select_related("tournament"):
        try:
            _sweep_one(flight, rearm_all)
        except Exception:
            logger.exception("Could not keep time for %s.", flight.tournament.slug)


def _sweep_one(flight: Flight, rearm: bool) -> None:
    now = timezone.now()
    if outages.gap(flight, now):
        frame.keep_time(flight.tournament.slug, then=outages.notice)
    else:
        outages.mark_seen(flight, now)
    boundary = next_boundary(flight.clock, flight.tournament.levels)
    if boundary and boundary <= now:
        frame.keep_time(flight.tournament.slug)
    elif boundary and (rearm or boundary - now < SOON):
        wakeups.schedule(flight)
