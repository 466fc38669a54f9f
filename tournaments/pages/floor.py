"""The floor person's pages: moves, the room, and sheets for a table, a bust and a move."""

from collections import Counter

from django.http import HttpResponse

from accounts.models import Role
from tables.rules.room import SIZES
from tournaments.floor.board import Board
from tournaments.seating.views import sections
from tournaments.seating.views.sections import recently_moved
from tournaments.web.visits import StaffVisit, staff_context, staff_page

DELAYS = {minutes * 60: minutes for minutes in (1, 2, 5, 10, 15, 30, 60)}


@staff_context
def board(visit: StaffVisit) -> Board:
    return Board(visit.standings, visit.actor.table)


@staff_page(Role.FLOOR)
def floor(visit: StaffVisit) -> HttpResponse:
    section, waiting = sections.chosen(visit), _waiting(visit)
    visit.room.section = section
    return sections.show(
        visit,
        "pages/floor",
        _by_section(visit, waiting),
        board=Board(visit.standings, section=section) if section else board(visit),
        moved=recently_moved(visit, section)[:30],
        elsewhere=sum(not (tables is None or visit.room.shows(*tables)) for tables in waiting),
    )


def _waiting(visit: StaffVisit) -> list[set[int] | None]:
    """The tables that each call, move or break is at. None for a redraw, which is at all."""
    due = (each for each in visit.room.everywhere if not each.put_off)
    return [
        *({call.table} for call in board(visit).calls),
        *(None if each.redraw else {each.table, each.to or each.table} for each in due),
    ]


def _by_section(visit: StaffVisit, waiting: list[set[int] | None]) -> Counter[str | None]:
    of, in_use = visit.tournament.flight.room.sections, sections.in_use(visit)
    return Counter(
        name for at in waiting for name in (in_use if at is None else {of.get(n) for n in at})
    )


@staff_page(Role.FLOOR)
def table_sheet(visit: StaffVisit, number: int) -> HttpResponse:
    table = visit.table(number)
    row = visit.tournament.flight.room.tables.get(number=number)
    return visit.show(
        "pages/table_sheet",
        table=table,
        held=row.held,
        delay=row.delay_seconds,
        delays=DELAYS,
        sizes=SIZES,
    )


@staff_page(Role.FLOOR)
def tools_sheet(visit: StaffVisit) -> HttpResponse:
    return visit.show("pages/floor_tools_sheet")
