"""Changing a table's delay, and passing it on to the tables that its players go to."""

from datetime import datetime, timedelta

from django.db.models import F, Max, Value
from django.db.models.functions import Greatest

from tables import delays
from tables.models import DelayedSeat
from tournaments.models import Tournament
from tournaments.state.live_tables import broadcast
from tournaments.state.live_tables.table import TournamentTable, lock


def change(live: TournamentTable, seconds: int) -> None:
    table = live.table
    was_live, table.delay_seconds = table.visible_at(live.now) == live.now, seconds
    if was_live:
        table.version += 1
        broadcast.start_the_delay(live)
    _retime(live, done=set())
    delays.note_last_release(live.room)


def pass_on(tournament: Tournament, now: datetime) -> None:
    """A player's new table would show their stack, or that they have re-entered, so it waits."""
    room = tournament.flight.room
    if not room.delayed_until or room.delayed_until <= now:
        return
    waiting = DelayedSeat.objects.filter(table__room=room, visible_at__gt=now, went_to=None)
    seats = list(waiting.select_related("table", "occupant__stint"))
    playing = tournament.field.still_in().exclude(stint__occupant__table=None)
    players = playing.filter(number__in={each.occupant.stint.number for each in seats})
    sits_at = dict(players.values_list("number", "stint__occupant__table__number"))
    arrivals: dict[int, list[DelayedSeat]] = {}
    for each in seats:
        if (number := sits_at.get(each.occupant.stint.number)) not in (None, each.table.number):
            arrivals.setdefault(number, []).append(each)
    for number, own in sorted(arrivals.items()):
        live = lock(tournament, number)
        table, was_live = live.table, live.table.visible_at(now) == now
        table.delayed_until = max(table.delayed_until or now, *(each.visible_at for each in own))
        table.delayed_arrivals.add(*own)
        if was_live:
            broadcast.start_the_delay(live, without={each.occupant.stint.number for each in own})
        live.save()


def _retime(live: TournamentTable, done: set[int]) -> None:
    """Move whatever is waiting, here and at the tables that are waiting for it."""
    table, now = live.table, live.now
    done.add(table.number)
    went_to = table.delayed_seats.filter(visible_at__gt=now).exclude(went_to=None)
    following = set(went_to.values_list("went_to__number", flat=True))
    table.delayed_until = table.delayed_arrivals.aggregate(at=Max("visible_at"))["at"]
    delay = timedelta(seconds=table.delay_seconds)
    for rows, made_at in (
        (table.frames, "made_at"),
        (table.delayed_seats, "made_at"),
        (table.hands, "settled_at"),
    ):
        visible_at = Greatest(F(made_at) + delay, Value(table.delayed_until or now))
        rows.filter(visible_at__gt=now).update(visible_at=visible_at)
    broadcast.release(live)
    live.changed = True
    broadcast.conclude(live)
    for number in sorted(following):
        if number not in done:
            _retime(lock(live.tournament, number), done)
