"""Which tables a room can open, and its hold on those of a floor plan.

A hold is only ever taken under the plan's lock, so two rooms never reach for one table. That lock
comes after a room's own, and whoever has it waits for nothing of another room's.
"""

from collections.abc import Collection, Iterator
from itertools import count

from django.utils.translation import gettext as _

from engine.refusal import Refused
from tables.models import FloorPlan, PlanTable, Room, Table
from tables.rules import layout
from tables.rules.layout import Spot
from tables.rules.room import TableView, seats_in


class TableTaken(Refused):
    """By another room. Only the caller knows what that room is called."""

    def __init__(self, table: int, room_id: int) -> None:
        super().__init__(_("Table {table} is in use by another event.").format(table=table))
        self.table, self.room_id = table, room_id


def lock(plan_id: int) -> FloorPlan | None:
    return FloorPlan.objects.select_for_update(no_key=True).filter(pk=plan_id).first()


def spots(plan_id: int) -> list[Spot]:
    """In the order that they open."""
    rows = PlanTable.objects.filter(plan=plan_id).order_by("opens")
    return [Spot(*row) for row in rows.values_list("number", "seats", "section")]


def holders(plan_id: int) -> dict[int, int]:
    """Rooms' ids, by table number."""
    return dict(Table.objects.filter(holds__plan=plan_id).values_list("number", "room"))


def chosen(room: Room) -> list[Spot]:
    """The tables of its plan that a room may use, in the order that they open."""
    every = spots(room.floor_plan_id) if room.floor_plan_id else []
    if not room.use_tables:
        return every
    wanted = set(layout.named(room.use_tables, every, strictly=False))
    return [spot for spot in every if spot in wanted]


def size_of(room: Room, number: int) -> int:
    """The seats that a table opens with. Refuses one that is not the room's to open."""
    if usual := usual_size(room, number):
        return room.size_of(number, usual)
    said = _("Table {table} is not one of this event’s tables in {plan}.")
    raise Refused(said.format(table=number, plan=room.floor_plan))


def usual_size(room: Room, number: int) -> int | None:
    """Its seats until they are changed by hand."""
    if not room.floor_plan_id:
        return room.seats_per_table
    return next((_capped(room, spot) for spot in chosen(room) if spot.number == number), None)


def largest(room: Room) -> int:
    """The seats at the biggest table that it could open."""
    usual = [_capped(room, spot) for spot in chosen(room)] or [room.seats_per_table]
    return int(max(*usual, 0, *room.table_sizes.values()))


def closed_tables(room: Room, in_use: Collection[int]) -> Iterator[TableView]:
    """As they would open, and in that order. Without a plan there is no end to them."""
    blocked = dict(room.tables.filter(blocked__gt=0).values_list("number", "blocked"))
    if room.floor_plan_id:
        ranks = PlanTable.objects.filter(plan=room.floor_plan_id).values_list("number", "breaks")
        breaks = dict(ranks)
        sizes = ((spot.number, _capped(room, spot)) for spot in chosen(room))
    else:
        breaks, sizes = {}, ((number, room.seats_per_table) for number in count(1))
    for number, size in sizes:
        if number not in in_use:
            yield TableView(
                number,
                room.size_of(number, size),
                blocked=seats_in(blocked.get(number, 0)),
                breaks=breaks.get(number, 0),
            )


def free_tables(room: Room, in_use: Collection[int]) -> Iterator[TableView]:
    """The same, less those that other rooms have. They stay free until the transaction ends."""
    if not room.floor_plan_id:
        return closed_tables(room, in_use)
    lock(room.floor_plan_id)
    return closed_tables(room, {*in_use, *holders(room.floor_plan_id)})


def seats(room: Room) -> int | None:
    """All that its plan can give it. Before the draw, other rooms may yet free their tables."""
    if not room.floor_plan_id:
        return None
    rows = room.tables.filter(size__gt=0).values_list("number", "size", "blocked")
    own = [TableView(number, size, blocked=seats_in(bits)) for number, size, bits in rows]
    in_use = {table.number for table in own}.union(
        holders(room.floor_plan_id) if room.drawn else ()
    )
    return sum(table.capacity for table in (*own, *closed_tables(room, in_use)))


def take(room: Room, tables: Collection[Table]) -> None:
    """Give each its physical table, for the caller to save."""
    if not (room.floor_plan_id and tables):
        return
    lock(room.floor_plan_id)
    ids = dict(PlanTable.objects.filter(plan=room.floor_plan_id).values_list("number", "pk"))
    held = holders(room.floor_plan_id)
    for table in tables:
        if table.number in held:
            raise TableTaken(table.number, held[table.number])
        if table.number not in ids:
            said = _("{plan} has no table {table}.")
            raise Refused(said.format(plan=room.floor_plan, table=table.number))
        table.holds_id = ids[table.number]


def _capped(room: Room, spot: Spot) -> int:
    capped = room.cap_seats or room.seats_per_table == 2
    return min(spot.seats, room.seats_per_table) if capped else spot.seats
