"""Asking Celery to run at the clock's next boundary."""

from celery import current_app

from tournaments.models import Flight
from tournaments.rules.clock import next_boundary

TASK = "tournaments.tasks.change_level"  # by name, because the task imports the commands


def schedule(flight: Flight) -> None:
    """Nothing is ever revoked: the revision makes an earlier task stale."""
    if boundary := next_boundary(flight.clock, flight.tournament.levels):
        current_app.send_task(
            TASK, [flight.pk, flight.clock_revision], eta=boundary, ignore_result=True, retry=False
        )
