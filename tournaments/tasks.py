"""Celery tasks that wake clocks and tables, and that send alerts and mail.

Every deadline is in the database, so the sweep makes up for any task that is lost.
"""

import logging
from datetime import datetime, timedelta

from celery import shared_task
from django.db.models import Q, QuerySet
from django.utils import timezone

from common.transactions import reading
from live.priority import giving_way
from tables.models import DelayedFrame, Table
from tournaments.alerts import telling
from tournaments.chips import own_counts
from tournaments.clock.commands import outages
from tournaments.floor.commands import hand_for_hand, penalties
from tournaments.invitations import mailing
from tournaments.log import publishing, runner
from tournaments.log.run import CLOCK_FIELDS, Run
from tournaments.models import Flight, Penalty, Tournament
from tournaments.play import dealt, disconnections
from tournaments.reports import summaries
from tournaments.rules.clock import SKEW, next_boundary, went_back
from tournaments.state import wakeups
from tournaments.state.live_tables import broadcast
from tournaments.state.live_tables.conditions import any_move_due, hold_by_the_clock
from tournaments.state.lookups import find_cached_by_flight

logger = logging.getLogger(__name__)

OVERDUE = timedelta(seconds=1)  # until a table is this late, its own task is probably running
CLOCK_COLUMNS = (  # all that the sweep reads of a running flight
    *(f"clock_{name}" for name in (*CLOCK_FIELDS, "revision")),
    *("seen_at", "day", "letter", "last_level", "level_minutes", "room__dealt"),
    *("tournament__slug", "tournament__structure"),
)


@shared_task(name=wakeups.LEVEL_TASK)
def change_level(flight_id: int, revision: int) -> None:
    """Runs at the end of a level. A stale or repeated task does nothing."""
    flight = Flight.objects.filter(pk=flight_id, clock_revision=revision).first()
    if flight and not runner.catch_up_clock(flight.address):
        wakeups.schedule(flight)  # woken a moment early


@shared_task(name=wakeups.TABLE_TASK)
def wake_table(table_id: int, due: str) -> None:
    """Runs at a table's deadline, and does nothing if the deadline has moved since."""
    table = Table.objects.filter(pk=table_id, wake_at=datetime.fromisoformat(due)).first()
    if table and datetime.fromisoformat(due) > timezone.now():
        wakeups.schedule_table(table)  # woken a moment early
    elif table:
        _advance_table(table)


@shared_task(name=wakeups.ROOM_TASK)
def wake_idle_tables(flight_id: int) -> None:
    """Runs after any change to a dealt tournament, which may be what a table was waiting for."""
    tournament = find_cached_by_flight(pk=flight_id)
    room = tournament.flight.room
    idle = room.tables.filter(size__gt=0, hand=None).order_by("number")
    hold = hold_by_the_clock(tournament, timezone.now())
    if hold and not any_move_due(tournament):
        idle = idle.exclude(hold=hold)
    for table in idle if room.dealt else ():
        _advance_table(table)


@shared_task(name=wakeups.FLOOR_TASK)
def tell_the_floor(flight_id: int, news: bool = True) -> None:
    """Runs when a table, under only its own lock, has changed what the floor's screens show."""

    def catch_up(run: Run) -> None:
        penalties.end_those_served(run)
        hand_for_hand.release_if_dealt(run)
        if news:
            run.touched.add("floor")

    runner.run_as_system(find_cached_by_flight(pk=flight_id).address, catch_up)


@shared_task(name=wakeups.OWN_COUNTS_TASK)
def show_own_counts(flight_id: int) -> None:
    runner.run_as_system(find_cached_by_flight(pk=flight_id).address, own_counts.publish)


@shared_task(name=wakeups.PUBLISH_TASK)
def publish_again(tournament_ids: list[int]) -> None:
    """Sends the state of finished tournaments whose versions were raised without a command."""
    for pk in tournament_ids:
        with giving_way(), reading():
            for tournament in Tournament.objects.filter(pk=pk):
                publishing.publish_flights(tournament, timezone.now(), {})


@shared_task
def alert() -> None:
    """Tells phones what has happened lately. No command waits for this, or even starts it."""
    telling.tell_everyone()


@shared_task
def forget_subscriptions() -> None:
    telling.forget_finished()


@shared_task
def mail() -> None:
    mailing.queue_what_is_due()
    mailing.send_some()


@shared_task
def sweep(rearm_all: bool = False) -> None:
    """Catches up on whatever is overdue, and replaces wake-ups that may have been lost."""
    _sweep_clocks(rearm_all)
    now = timezone.now()
    served = Penalty.objects.run_out(now).values("entry__stint__flight")
    waiting = Q(pk__in=served) | Q(hand_for_hand__isnull=False, room__dealt=True)
    for flight_id in Flight.objects.filter(waiting).values_list("pk", flat=True):
        try:
            tell_the_floor(flight_id, news=False)
        except Exception:
            logger.exception("Could not tell the floor of the flight with id %s.", flight_id)
    for table in (*_tables_ahead_of_time(now), *_quiet_tables(now)):
        _advance_table(table)
    for table in Table.objects.filter(wake_at__lte=now + wakeups.SOON):
        if table.wake_at and table.wake_at <= now - OVERDUE:
            _advance_table(table)
            table.refresh_from_db()
        wakeups.schedule_table(table)


def restart_turns() -> None:
    """Restart the turn at every dealt table.

    A worker calls this before it takes any task, so that nobody is timed out for the outage.
    """
    for table in Table.objects.filter(room__dealt=True).exclude(hand=None):
        _advance_table(table, after_an_outage=True)


def _tables_ahead_of_time(now: datetime) -> QuerySet[Table]:
    """Return the tables whose deadlines were set before the server's time was set back."""
    delayed = DelayedFrame.objects.filter(made_at__gt=now + SKEW).values("table")
    in_a_hand = Q(room__dealt=True, waiting_since__gt=now + SKEW)
    return Table.objects.filter(in_a_hand | Q(pk__in=delayed), wake_at__gt=now)


def _quiet_tables(now: datetime) -> list[Table]:
    """Return the dealt tables whose players may have lost their connections, or regained them."""
    quiet = Q(unheard=True) | Q(waiting_since__lt=now - disconnections.SILENCE)
    tables = Table.objects.filter(quiet, room__dealt=True, held=False).exclude(hand=None)
    flights = Flight.objects.filter(room__in=tables.values("room")).select_related("tournament")
    # Skip held tables in a room that everybody has left, to avoid locking them on every sweep.
    empty = [
        flight.room_id for flight in flights if not disconnections.is_anybody_connected(flight, now)
    ]
    return list(tables.exclude(room__in=empty, unheard=True, unheard_until=None))


def _advance_table(table: Table, after_an_outage: bool = False) -> None:
    """Do whatever is due at a table. A failure is logged, so that the other tables carry on."""
    try:
        tournament = find_cached_by_flight(room=table.room_id)
        if tournament.flight.room.dealt:
            dealt.advance(tournament, table.number, after_an_outage)
        else:
            with broadcast.at_table(tournament, table.number) as live:
                broadcast.release(live)
    except Exception:
        logger.exception("Could not tend the table with id %s.", table.pk)


def _sweep_clocks(rearm: bool) -> None:
    running = Flight.objects.filter(seen_at__isnull=False).select_related("tournament", "room")
    flights, now = list(running.only(*CLOCK_COLUMNS)), timezone.now()
    steady = [
        flight
        for flight in flights
        if not (outages.outage_length(flight, now) or _went_back(flight, now))
    ]
    try:
        outages.mark_seen(steady, now)
    except Exception:
        logger.exception("Could not note that the clocks are running.")
    for flight in flights:
        try:
            _sweep_clock(flight, now, rearm)
        except Exception:
            logger.exception("Could not keep time for %s.", flight.address)


def _went_back(flight: Flight, now: datetime) -> bool:
    return bool(went_back(flight.seen_at, now)) and flight.clock.running


def _sweep_clock(flight: Flight, now: datetime, rearm: bool) -> None:
    if outages.outage_length(flight, now):
        runner.run_as_system(flight.address, outages.log_outage)
    elif _went_back(flight, now):
        runner.catch_up_clock(flight.address)
    boundary = next_boundary(flight.clock, flight.levels)
    if boundary and boundary <= now:
        runner.catch_up_clock(flight.address)
    elif boundary and (rearm or boundary - now < wakeups.SOON):
        wakeups.schedule(flight)
    if flight.room.dealt and not hold_by_the_clock(find_cached_by_flight(pk=flight.pk), now):
        wake_idle_tables(flight.pk)


@shared_task
def store_summaries() -> None:
    summaries.catch_up()
