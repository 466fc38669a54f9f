"""Keeping changes of seat at a delayed table from the public, who would see who had gone out."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Max

from tables.models import DelayedSeat, Occupant, Room, Table


def hold_back(room: Room, changes: Iterable[tuple[Occupant, Table]], now: datetime) -> set[int]:
    """Call it before these players change at these tables. Gives the delayed tables' numbers."""
    seats = [
        DelayedSeat(
            table=table,
            occupant=who,
            seen_at_table=who.table,
            seat=who.seat,
            stack=who.stack,
            made_at=now,
            visible_at=table.visible_at(now),
        )
        for who, table in changes
        if table.visible_at(now) > now
    ]
    if seats:
        DelayedSeat.objects.bulk_create(seats)
        note_last_release(room)
    return {each.table.number for each in seats}


def note_last_release(room: Room) -> None:
    waiting = DelayedSeat.objects.filter(table__room=room)
    room.delayed_until = waiting.aggregate(at=Max("visible_at"))["at"]
    room.save(update_fields=["delayed_until"])
