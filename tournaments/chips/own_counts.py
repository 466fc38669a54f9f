"""A player's own report of their chips.

It is kept apart from the counts of staff, so no deal, bag or audit can use it. Thousands may arrive
at a break, so one takes no lock and is not logged.
"""

from contextlib import suppress
from datetime import timedelta

from django.core.cache import cache
from django.db.models import Q, QuerySet
from redis import RedisError

from common.bulk import batches
from engine.refusal import Refused
from engine.translation import gettext as _
from tables import time_and_random
from tournaments.log.run import Run
from tournaments.models import Entry, Event, Stint, Tournament, Use
from tournaments.state import wakeups
from tournaments.state.standings import Standings

SHOWN_WITHIN = timedelta(seconds=5)  # the reports of this period are published together


def why_cannot_report(tournament: Tournament, entry: Entry) -> str:
    """Why the player may not report a count now, or empty if they may."""
    table, flight = entry.occupant.table, tournament.in_flight(entry.flight_id).flight
    if not (entry.is_in and entry.bag is None and flight.clock_started) or tournament.finished_at:
        return _("You have no stack to report now.")
    if flight.room.dealt or (table and (table.scored or table.delay_seconds)):
        return _("The counts at your table are kept for you.")
    return ""


def report(standings: Standings, entry: Entry, chips: int) -> None:
    if reason := why_cannot_report(standings.tournament, entry):
        raise Refused(reason)
    if not 0 < chips <= standings.chips_in_play:
        message = _("A count is between 1 and the {most:,} chips in play.")
        raise Refused(message.format(most=standings.chips_in_play))
    standings.tournament.start_using(Use.OWN_COUNTS)
    Stint.objects.filter(pk=entry.stint_id or 0).update(
        own_count=chips, own_counted_at=standings.now
    )
    with suppress(RedisError):  # pages then show it at their next refresh
        if cache.add(f"own-counts:{entry.flight_id}", True, SHOWN_WITHIN.seconds):
            due = standings.now + SHOWN_WITHIN
            time_and_random.after_commit(lambda: wakeups.show_own_counts(entry.flight_id, due))


def publish(run: Run) -> None:
    """Have followers' pages, and the phones at the reporters' tables, show the latest reports."""
    lately = _reported(run).filter(own_counted_at__gt=run.now - 3 * SHOWN_WITHIN)
    tables = lately.values_list("occupant__table__number", flat=True)
    run.touched |= {f"table:{number or 0}" for number in tables}


def forget_outdated(run: Run, cause: Event) -> None:
    """Drop a report once staff have counted or changed the stack, or keep the table's counts."""
    if not (run.tournament.uses(Use.OWN_COUNTS) and _reported(run).exists()):
        return
    kept = Q(occupant__table__scored=True) | Q(occupant__table__delay_seconds__gt=0)
    _reported(run).filter(kept).update(own_count=None)
    for batch in batches(run.entries_touched("entry", "chips", "count")):
        _reported(run).filter(entry__in=batch).update(own_count=None)


def _reported(run: Run) -> QuerySet[Stint]:
    return Stint.objects.filter(flight=run.flight, own_count__isnull=False)
