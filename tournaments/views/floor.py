"""The floor person's pages: moves, the room, and sheets for a table, a bust and a move."""

from datetime import timedelta

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404

from accounts.models import Role
from tables import seating
from tables.rules.countdown import SECONDS
from tournaments import listings
from tournaments.directory import name_key
from tournaments.models import Entry
from tournaments.views.pages import StaffVisit, staff_page

MOVES_STAY_LISTED = timedelta(minutes=10)
MOST_UNSEATED_SHOWN = 30
DELAYS = {minutes * 60: minutes for minutes in (1, 2, 5, 10, 15, 30, 60)}


def entry_of(visit: StaffVisit, entry_id: int) -> Entry:
    return get_object_or_404(visit.tournament.entries.standing().with_seats(), pk=entry_id)


@staff_page(Role.FLOOR)
def floor(visit: StaffVisit) -> HttpResponse:
    moved = listings.recently_moved(visit.standings, MOVES_STAY_LISTED)
    return visit.show("floor", moved=moved[:30])


@staff_page(Role.FLOOR)
def room(visit: StaffVisit) -> HttpResponse:
    page = visit.page_of(visit.room.tables, size=12)
    fixed = visit.tournament.field.still_in().filter(stint__occupant__fixed_seat__isnull=False)
    blocked = seating.blocked_seats(visit.tournament.flight.room)
    return visit.show(
        "seating",
        page=page,
        tables=visit.room.draw(list(page), with_names=True),
        fixed=listings.by_name(fixed.with_seats())[:100],
        blocked=[(table, seat) for table, seats in blocked.items() for seat in sorted(seats)],
    )


@staff_page()
def bust_matches(visit: StaffVisit) -> HttpResponse:
    found = listings.by_name(listings.find(visit.tournament, visit.query).still_in())
    matches = list(found[:8]) if visit.query else []
    exact = [e for e in matches if name_key(e.name) == name_key(visit.query)] or matches
    picked = exact[0] if len(exact) == 1 else None
    return visit.show("parts/bust_matches", matches=matches, picked=picked)


@staff_page(Role.FLOOR)
def table_sheet(visit: StaffVisit, number: int) -> HttpResponse:
    table = visit.room.table(number, with_names=True)
    if table is None:
        raise Http404
    row = visit.tournament.flight.room.tables.get(number=number)
    return visit.show(
        "sheets/table", table=table, held=row.held, delay=row.delay_seconds, delays=DELAYS
    )


@staff_page(*Role)
def bust_sheet(visit: StaffVisit, entry_id: int) -> HttpResponse:
    entry = entry_of(visit, entry_id)
    visit.actor.require_table(entry.seat.table if entry.seat else None)
    others = visit.tournament.field.still_in().with_seats().exclude(pk=entry.pk)
    at_table = others.filter(stint__occupant__table=entry.occupant.table_id)
    others = at_table.order_by("stint__occupant__seat") if entry.seat else listings.by_name(others)
    return visit.show("sheets/bust", entry=entry, others=others[:MOST_UNSEATED_SHOWN])


@staff_page(Role.FLOOR)
def move_sheet(visit: StaffVisit, entry_id: int) -> HttpResponse:
    entry = entry_of(visit, entry_id)
    tables = {str(table.number): table for table in visit.room.tables}
    if not tables:
        raise Http404
    shortest = min(tables.values(), key=lambda table: table.players)
    chosen = tables.get(visit.request.GET.get("table", ""), shortest)
    return visit.show("sheets/move", entry=entry, table=visit.room.table(chosen.number, True))


@staff_page(Role.FLOOR)
def announce_sheet(visit: StaffVisit) -> HttpResponse:
    return visit.show("sheets/announce", lengths=(1, 2, 5, 15, 60))


@staff_page(Role.FLOOR)
def tools_sheet(visit: StaffVisit) -> HttpResponse:
    return visit.show("sheets/floor_tools")


@staff_page(Role.FLOOR)
def countdown_sheet(visit: StaffVisit, number: int) -> HttpResponse:
    table = visit.room.table(number, with_names=True)
    if table is None:
        raise Http404
    return visit.show("sheets/countdown", table=table, seconds=SECONDS)


@staff_page()
def seat_list(visit: StaffVisit) -> HttpResponse:
    entries = visit.tournament.field.still_in().with_seats()
    by_table = visit.request.GET.get("by") == "table"
    if by_table:
        entries = entries.order_by("stint__occupant__table__number", "stint__occupant__seat")
    entries = entries if by_table else listings.by_name(entries)
    return visit.show("print/seat_list", page=visit.page_of(entries, 2000), by_table=by_table)
