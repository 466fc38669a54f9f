"""The Seating page, the sheet that moves a player, and the printed slips and seat list."""

from collections import defaultdict
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404

from accounts.models import Role
from tables import availability, seating
from tables.rules.layout import as_ranges
from tables.rules.room import SIZES
from tournaments.seating import floor_plans, moves
from tournaments.seating.views import sections
from tournaments.seating.views.sections import recently_moved
from tournaments.state import listings, rooms
from tournaments.web.drawn_room import fullness
from tournaments.web.visits import StaffVisit, staff_page

SLIPS_A_PAGE = 120


@staff_page(Role.FLOOR)
def seating_page(visit: StaffVisit) -> HttpResponse:
    room = visit.tournament.flight.room
    page = visit.page_of_tables(visit.room.tables, size=12)
    fixed = visit.tournament.field.still_in().filter(stint__occupant__fixed_seat__isnull=False)
    blocked = seating.blocked_seats(room)
    return visit.show(
        "seating/seating",
        page=page,
        tables=visit.room.draw(list(page), with_names=True),
        fixed=listings.by_name(fixed.with_seats())[:100],
        blocked=[(table, seat) for table, seats in blocked.items() for seat in sorted(seats)],
        resized=sorted((int(table), size) for table, size in room.table_sizes.items())[:100],
        sizes=SIZES,
        late_seats_left=rooms.late_seats_left(visit.tournament.flight),
        **_floor_plan_context(visit),
    )


@staff_page()
def every_move(visit: StaffVisit) -> HttpResponse:
    page = visit.page_of(moves.move_events(visit.tournament).order_by("-sequence"), size=15)
    slips_by_event = moves.slips(visit.tournament, page).items()
    steps = [
        (event, slips, any(slip.is_current for slip in slips))
        for event, slips in slips_by_event
        if slips
    ]
    return visit.show("seating/moves", page=page, steps=steps)


@staff_page()
def move_slips(visit: StaffVisit, event_id: int) -> HttpResponse:
    event = get_object_or_404(visit.tournament.flight.events, pk=event_id)
    return _print_slips(visit, moves.slips(visit.tournament, [event])[event])


@staff_page()
def recent_slips(visit: StaffVisit) -> HttpResponse:
    moved = recently_moved(visit, sections.named(visit, visit.request.GET.get("section", "")))
    routes = ((entry, entry.occupant.moved_from, entry.seat) for entry in moved)
    return _print_slips(
        visit, [moves.Slip(e, origin, to) for e, origin, to in routes if origin and to]
    )


@staff_page(Role.FLOOR)
def move_sheet(visit: StaffVisit, entry_id: int) -> HttpResponse:
    entry = visit.entry(entry_id)
    tables = {str(table.number): table for table in visit.room.tables}
    if not tables:
        raise Http404
    shortest = min(tables.values(), key=fullness)
    chosen = tables.get(visit.request.GET.get("table", ""), shortest)
    return visit.show("seating/move_sheet", entry=entry, table=visit.table(chosen.number))


@staff_page()
def seat_list(visit: StaffVisit) -> HttpResponse:
    entries = visit.tournament.field.still_in().with_seats()
    by_table = visit.request.GET.get("by") == "table"
    if by_table:
        entries = entries.order_by("stint__occupant__table__number", "stint__occupant__seat")
    else:
        entries = listings.by_name(entries)
    return visit.show(
        "seating/print_seat_list", page=visit.page_of(entries, 2000), by_table=by_table
    )


def _floor_plan_context(visit: StaffVisit) -> dict[str, Any]:
    """Which of the tournament's closed tables are free, and who has reserved the rest."""
    room = visit.tournament.flight.room
    if room.floor_plan is None:
        return {}
    closed = {table.number for table in availability.chosen_tables(room)} - {
        t.number for t in visit.room.tables
    }
    by_title = defaultdict(list)
    for use in floor_plans.tables_now(visit.actor, room.floor_plan):
        if use.table.number in closed:
            by_title[use.title].append(use.table.number)
    free = as_ranges(by_title.pop("", []))
    taken = [(title, as_ranges(numbers)) for title, numbers in by_title.items()]
    return {"plan": room.floor_plan, "free": free, "taken": taken}


def _print_slips(visit: StaffVisit, slips: list[moves.Slip]) -> HttpResponse:
    current = [slip for slip in slips if slip.is_current]
    page = visit.page_of(current, SLIPS_A_PAGE)
    return visit.show("seating/print_move_slips", page=page, stale=len(slips) - len(current))
