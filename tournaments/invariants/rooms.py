"""Checks that a room reserves exactly the tables that it uses, and that its moves are possible."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime

from tables import seating
from tables.rules.balance import Kind
from tournaments.models import Flight
from tournaments.state import rooms


def differences(flight: Flight, now: datetime) -> Iterator[str]:
    room = flight.room
    reserves = room.floor_plan_id and not rooms.is_over(flight)
    for number, size, *reserved in room.tables.values_list(
        "number", "size", "holds__plan", "holds__number"
    ):
        due = [room.floor_plan_id, number] if reserves and size else [None, None]
        if reserved != due:
            yield f"table {number} should hold the plan and table {due}, but holds {reserved}"
    yield from _proposals(flight, now)


def _proposals(flight: Flight, now: datetime) -> Iterator[str]:
    tables = seating.open_tables(flight.room)
    arriving: Counter[int | None] = Counter()
    breaking = set()
    for proposal in rooms.proposals(flight, tables, now):
        arriving[proposal.to] += proposal.players
        if proposal.kind is Kind.BREAK:
            breaking.add(proposal.table)
    for table in (table for table in tables if arriving[table.number] > len(table.free)):
        yield f"more players are due to move to table {table.number} than it has free seats"
    seats = sum(table.capacity for table in tables if table.number not in breaking)
    if seats < sum(table.players for table in tables):
        yield f"tables {sorted(breaking)} are due to break, but the rest have only {seats} seats"
