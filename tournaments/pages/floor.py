"""The floor's page, and its sheets for one table and for the floor's tools."""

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
    section, waiting = sections.chosen(visit), _tables_with_work(visit)
    visit.room.section = section
    return sections.show(
        visit,
        "pages/floor",
        _work_by_section(visit, waiting),
        board=Board(visit.standings, section=section) if section else board(visit),
        moved=recently_moved(visit, section)[:30],
        elsewhere=sum(not (tables is None or visit.room.shows(*tables)) for tables in waiting),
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


def _tables_with_work(visit: StaffVisit) -> list[set[int] | None]:
    """The tables of each open call, move or break. None stands for a redraw, which is at all."""
    due = (proposal for proposal in visit.room.everywhere if not proposal.put_off)
    return [
        *({call.table} for call in board(visit).calls),
        *(
            None if proposal.redraw else {proposal.table, proposal.to or proposal.table}
            for proposal in due
        ),
    ]


def _work_by_section(visit: StaffVisit, waiting: list[set[int] | None]) -> Counter[str | None]:
    section_of, in_use = visit.tournament.flight.room.sections, sections.in_use(visit)
    return Counter(
        name
        for tables in waiting
        for name in (in_use if tables is None else {section_of.get(number) for number in tables})
    )
