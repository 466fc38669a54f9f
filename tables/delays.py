"""Delaying the public's view of changes of seat, which would show who has been knocked out."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Max

from tables.models import DelayedSeat, Occupant, Room, Table


def delay_changes(room: Room, changes: Iterable[tuple[Occupant, Table]], now: datetime) -> set[int]:
    """Store where the public still sees these players. Call it before their seats or stacks change.

    Returns the numbers of the tables that are delayed.
    """
    seats = [
        DelayedSeat(
            table=table,
            occupant=occupant,
            seen_at_table=occupant.table,
            seat=occupant.seat,
            stack=occupant.stack,
            made_at=now,
            visible_at=table.visible_at(now),
        )
        for occupant, table in changes
        if table.visible_at(now) > now
    ]
    if seats:
        DelayedSeat.objects.bulk_create(seats)
        note_last_release(room)
    return {seat.table.number for seat in seats}


def note_last_release(room: Room) -> None:
    """Store on the room when its last DelayedSeat is released."""
    waiting = DelayedSeat.objects.filter(table__room=room)
    room.delayed_until = waiting.aggregate(at=Max("visible_at"))["at"]
    room.save(update_fields=["delayed_until"])
