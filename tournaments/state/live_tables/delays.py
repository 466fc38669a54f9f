"""Changing a table's delay, and extending it to the tables that its players move to."""

from datetime import datetime, timedelta

from django.db.models import F, Max, Value
from django.db.models.functions import Greatest

from tables import delays
from tables.models import DelayedSeat
from tournaments.models import Tournament
from tournaments.state.live_tables import broadcast
from tournaments.state.live_tables.table import TournamentTable, lock


def change(live: TournamentTable, seconds: int) -> None:
    """Set the table's delay, and reschedule whatever is already delayed."""
    table = live.table
    was_live, table.delay_seconds = table.visible_at(live.now) == live.now, seconds
    if was_live:
        table.version += 1
        broadcast.start_the_delay(live)
    _reschedule(live, done=set())
    delays.note_last_release(live.room)


def extend_to_new_tables(tournament: Tournament, now: datetime) -> None:
    """Delay any table that a player has joined from a delayed table.

    The new table would otherwise reveal that player's stack, or that they have re-entered.
    """
    room = tournament.flight.room
    if not room.delayed_until or room.delayed_until <= now:
        return
    waiting = DelayedSeat.objects.filter(table__room=room, visible_at__gt=now, went_to=None)
    seats = list(waiting.select_related("table", "occupant__stint"))
    playing = tournament.field.still_in().exclude(stint__occupant__table=None)
    players = playing.filter(number__in={seat.occupant.stint.number for seat in seats})
    sits_at = dict(players.values_list("number", "stint__occupant__table__number"))
    arrivals: dict[int, list[DelayedSeat]] = {}
    for seat in seats:
        if (number := sits_at.get(seat.occupant.stint.number)) not in (None, seat.table.number):
            arrivals.setdefault(number, []).append(seat)
    for number, arriving in sorted(arrivals.items()):
        live = lock(tournament, number)
        table, was_live = live.table, live.table.visible_at(now) == now
        table.delayed_until = max(
            table.delayed_until or now, *(seat.visible_at for seat in arriving)
        )
        table.delayed_arrivals.add(*arriving)
        if was_live:
            broadcast.start_the_delay(
                live, without={seat.occupant.stint.number for seat in arriving}
            )
        live.save()


def _reschedule(live: TournamentTable, done: set[int]) -> None:
    """Reschedule what is delayed at this table, and at the tables that took over its delay."""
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
    broadcast.save_and_publish(live)
    for number in sorted(following):
        if number not in done:
            _reschedule(lock(live.tournament, number), done)
