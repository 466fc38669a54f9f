"""A room holds exactly the physical tables that it plays at, and is advised nothing impossible."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime

from tables import seating
from tables.rules.balance import Kind
from tournaments.models import Flight
from tournaments.state import rooms


def differences(flight: Flight, now: datetime) -> Iterator[str]:
    room = flight.room
    holding = room.floor_plan_id and not rooms.is_over(flight)
    for number, size, *held in room.tables.values_list(
        "number", "size", "holds__plan", "holds__number"
    ):
        due = [room.floor_plan_id, number] if holding and size else [None, None]
        if held != due:
            yield f"table {number} should hold the plan and table {due}, but holds {held}"
    yield from _advice(flight, now)


def _advice(flight: Flight, now: datetime) -> Iterator[str]:
    tables = seating.open_tables(flight.room)
    arriving: Counter[int | None] = Counter()
    breaking = set()
    for each in rooms.proposals(flight, tables, now):
        arriving[each.to] += each.players
        if each.kind is Kind.BREAK:
            breaking.add(each.table)
    for table in (each for each in tables if arriving[each.number] > len(each.free)):
        yield f"more players are due to move to table {table.number} than it has free seats"
    seats = sum(table.capacity for table in tables if table.number not in breaking)
    if seats < sum(table.players for table in tables):
        yield f"tables {sorted(breaking)} are due to break, but the rest have only {seats} seats"
