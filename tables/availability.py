"""Which tables a room can open, and reserving the physical tables of a floor plan.

A table is reserved only under the plan's lock, so two rooms never get the same one. The plan is
locked after the room, and a caller with the plan's lock never waits for another room's locks.
"""

from collections.abc import Collection, Iterator
from itertools import count

from engine.refusal import Refused
from engine.translation import gettext as _
from tables.models import FloorPlan, PlanTable, Room, Table
from tables.rules import layout
from tables.rules.layout import PhysicalTable
from tables.rules.room import TableView, seats_in


class TableTaken(Refused):
    """Another room has reserved the table. The caller can add which tournament that is."""

    def __init__(self, table: int, room_id: int) -> None:
        super().__init__(_("Table {table} is in use by another event.").format(table=table))
        self.table, self.room_id = table, room_id


def lock_plan(plan_id: int) -> FloorPlan | None:
    """Lock a floor plan until the transaction ends. Returns None if it has been deleted."""
    return FloorPlan.objects.select_for_update(no_key=True).filter(pk=plan_id).first()


def plan_tables(plan_id: int) -> list[PhysicalTable]:
    """A plan's tables, in the order that they open."""
    rows = PlanTable.objects.filter(plan=plan_id).order_by("opens")
    return [PhysicalTable(*row) for row in rows.values_list("number", "seats", "section")]


def reservations(plan_id: int) -> dict[int, int]:
    """The id of the room that has reserved each table, by table number."""
    return dict(Table.objects.filter(holds__plan=plan_id).values_list("number", "room"))


def chosen_tables(room: Room) -> list[PhysicalTable]:
    """The tables of its plan that a room may use, in the order that they open."""
    in_plan = plan_tables(room.floor_plan_id) if room.floor_plan_id else []
    if not room.use_tables:
        return in_plan
    wanted = set(layout.named(room.use_tables, in_plan, strictly=False))
    return [table for table in in_plan if table in wanted]


def size_of(room: Room, number: int) -> int:
    """The number of seats that a table opens with. Refuses a table that the room may not use."""
    if usual := usual_size(room, number):
        return room.size_of(number, usual)
    message = _("Table {table} is not one of this event’s tables in {plan}.")
    raise Refused(message.format(table=number, plan=room.floor_plan))


def usual_size(room: Room, number: int) -> int | None:
    """A table's number of seats if nobody resizes it, or None if the room may not use it."""
    if not room.floor_plan_id:
        return room.seats_per_table
    return next(
        (_capped(room, table) for table in chosen_tables(room) if table.number == number), None
    )


def largest_size(room: Room) -> int:
    """The number of seats at the biggest table that the room could open."""
    usual = [_capped(room, table) for table in chosen_tables(room)] or [room.seats_per_table]
    return int(max(*usual, 0, *room.table_sizes.values()))


def closed_tables(room: Room, in_use: Collection[int]) -> Iterator[TableView]:
    """The tables that could open, in opening order. Without a floor plan this never ends."""
    blocked = dict(room.tables.filter(blocked__gt=0).values_list("number", "blocked"))
    if room.floor_plan_id:
        ranks = PlanTable.objects.filter(plan=room.floor_plan_id).values_list("number", "breaks")
        breaks = dict(ranks)
        sizes = ((table.number, _capped(room, table)) for table in chosen_tables(room))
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
    """The closed tables that no other room has reserved. They stay free until the commit."""
    if not room.floor_plan_id:
        return closed_tables(room, in_use)
    lock_plan(room.floor_plan_id)
    return closed_tables(room, {*in_use, *reservations(room.floor_plan_id)})


def total_seats(room: Room) -> int | None:
    """How many players the floor plan can seat in this room, or None if there is no plan.

    Before the draw this includes tables that other rooms have reserved, since those may come free.
    """
    if not room.floor_plan_id:
        return None
    rows = room.tables.filter(size__gt=0).values_list("number", "size", "blocked")
    open_tables = [TableView(number, size, blocked=seats_in(bits)) for number, size, bits in rows]
    in_use = {table.number for table in open_tables}.union(
        reservations(room.floor_plan_id) if room.drawn else ()
    )
    return sum(table.capacity for table in (*open_tables, *closed_tables(room, in_use)))


def reserve(room: Room, tables: Collection[Table]) -> None:
    """Reserve the physical table for each of these, or refuse. The caller saves them."""
    if not (room.floor_plan_id and tables):
        return
    lock_plan(room.floor_plan_id)
    ids = dict(PlanTable.objects.filter(plan=room.floor_plan_id).values_list("number", "pk"))
    reserved = reservations(room.floor_plan_id)
    for table in tables:
        if table.number in reserved:
            raise TableTaken(table.number, reserved[table.number])
        if table.number not in ids:
            message = _("{plan} has no table {table}.")
            raise Refused(message.format(plan=room.floor_plan, table=table.number))
        table.holds_id = ids[table.number]


def _capped(room: Room, table: PhysicalTable) -> int:
    capped = room.cap_seats or room.seats_per_table == 2
    return min(table.seats, room.seats_per_table) if capped else table.seats
