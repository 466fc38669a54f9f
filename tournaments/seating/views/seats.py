"""The Seating page, the sheet that moves a player, and what is printed of seats."""

from collections import defaultdict
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404

from accounts.models import Role
from tables import available, seating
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
def room(visit: StaffVisit) -> HttpResponse:
    own = visit.tournament.flight.room
    page = visit.page_of_tables(visit.room.tables, size=12)
    fixed = visit.tournament.field.still_in().filter(stint__occupant__fixed_seat__isnull=False)
    blocked = seating.blocked_seats(own)
    return visit.show(
        "seating/seating",
        page=page,
        tables=visit.room.draw(list(page), with_names=True),
        fixed=listings.by_name(fixed.with_seats())[:100],
        blocked=[(table, seat) for table, seats in blocked.items() for seat in sorted(seats)],
        resized=sorted((int(table), size) for table, size in own.table_sizes.items())[:100],
        sizes=SIZES,
        late_seats_left=rooms.late_seats_left(visit.tournament.flight),
        **_plan_now(visit),
    )


def _plan_now(visit: StaffVisit) -> dict[str, Any]:
    """Which of the event's tables are free, and who has the rest."""
    own = visit.tournament.flight.room
    if own.floor_plan is None:
        return {}
    closed = {spot.number for spot in available.chosen(own)} - {t.number for t in visit.room.tables}
    by_event = defaultdict(list)
    for each in floor_plans.tables_now(visit.actor, own.floor_plan):
        if each.table.number in closed:
            by_event[each.event].append(each.table.number)
    free = as_ranges(by_event.pop("", []))
    taken = [(event, as_ranges(numbers)) for event, numbers in by_event.items()]
    return {"plan": own.floor_plan, "free": free, "taken": taken}


@staff_page()
def every_move(visit: StaffVisit) -> HttpResponse:
    page = visit.page_of(moves.steps(visit.tournament).order_by("-sequence"), size=15)
    found = moves.slips(visit.tournament, page).items()
    steps = [
        (step, slips, any(each.is_current for each in slips)) for step, slips in found if slips
    ]
    return visit.show("seating/moves", page=page, steps=steps)


@staff_page()
def move_slips(visit: StaffVisit, event_id: int) -> HttpResponse:
    step = get_object_or_404(visit.tournament.flight.events, pk=event_id)
    return _print(visit, moves.slips(visit.tournament, [step])[step])


@staff_page()
def recent_slips(visit: StaffVisit) -> HttpResponse:
    moved = recently_moved(visit, sections.named(visit, visit.request.GET.get("section", "")))
    routes = ((entry, entry.occupant.moved_from, entry.seat) for entry in moved)
    return _print(visit, [moves.Slip(e, origin, to) for e, origin, to in routes if origin and to])


def _print(visit: StaffVisit, slips: list[moves.Slip]) -> HttpResponse:
    current = [slip for slip in slips if slip.is_current]
    page = visit.page_of(current, SLIPS_A_PAGE)
    return visit.show("seating/print_move_slips", page=page, stale=len(slips) - len(current))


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
