"""Scheduling Celery tasks for deadlines.

No task is ever revoked, since a stale one does nothing.
"""

from datetime import datetime, timedelta

from celery import current_app
from django.utils import timezone

from tables.models import Table
from tournaments.models import Flight
from tournaments.rules.clock import next_boundary

SOON = timedelta(seconds=7)  # a little over the sweep's period

# Tasks are sent by name, because `tournaments.tasks` imports the modules that send them.
LEVEL_TASK = "tournaments.tasks.change_level"
TABLE_TASK = "tournaments.tasks.wake_table"
ROOM_TASK = "tournaments.tasks.wake_idle_tables"
FLOOR_TASK = "tournaments.tasks.tell_the_floor"
OWN_COUNTS_TASK = "tournaments.tasks.show_own_counts"
PUBLISH_TASK = "tournaments.tasks.publish_again"


def schedule(flight: Flight) -> None:
    """Schedule a wake-up for the end of the flight's current level."""
    if boundary := next_boundary(flight.clock, flight.levels):
        _send(LEVEL_TASK, [flight.pk, flight.clock_revision], boundary)


def schedule_table(table: Table) -> None:
    """Schedule a wake-up for a table whose deadline is near.

    A later deadline is left to the sweep, since most turns end long before their time is up.
    """
    if table.wake_at and table.wake_at - timezone.now() < SOON:
        _send(TABLE_TASK, [table.pk, table.wake_at.isoformat()], table.wake_at)


def wake_idle_tables(flight: Flight) -> None:
    _send(ROOM_TASK, [flight.pk], None)


def tell_the_floor(flight: Flight) -> None:
    _send(FLOOR_TASK, [flight.pk], None)


def show_own_counts(flight_id: int, at: datetime) -> None:
    _send(OWN_COUNTS_TASK, [flight_id], at)


def publish_again(tournament_ids: list[int]) -> None:
    _send(PUBLISH_TASK, [tournament_ids], None)


def _send(task: str, arguments: list[object], at: datetime | None) -> None:
    current_app.send_task(task, arguments, eta=at, ignore_result=True, retry=False)
