"""Ticking regulars in at the door."""

from django.http import HttpResponse

from accounts.models import Role
from common.field_types import one_line
from tournaments.desk.commands.purchases import bonus_at
from tournaments.desk.regulars import DIRECTORY, LAST_SEVERAL, Regulars
from tournaments.desk.views.counter import refund_of
from tournaments.web.visits import StaffVisit, staff_page

MOST_LISTED = 400
MOST_OTHERS = 60
MOST_MATCHES = 12


@staff_page(Role.CASHIER)
def tick_in(visit: StaffVisit) -> HttpResponse:
    asked = one_line(visit.request.GET.get("from", "")[:100])
    regulars = Regulars(visit.standings, visit.actor, asked)
    directory_fits = regulars.directory_fits(MOST_LISTED)
    if asked == DIRECTORY or not (asked or regulars.choices):
        asked = regulars.asked = DIRECTORY if directory_fits else ""
    listed = list(regulars.players[: MOST_LISTED + 1])
    return visit.show(
        "desk/tick_in",
        tab="desk",
        choices=list(dict.fromkeys(regulars.choices + regulars.sources)),
        several=len(regulars.last_several),
        last_several=LAST_SEVERAL,
        directory=DIRECTORY if directory_fits else "",
        source=asked or "".join(each.slug for each in regulars.sources),
        regulars=regulars.described(listed[:MOST_LISTED]),
        cut_short=len(listed) > MOST_LISTED,
        others=regulars.described(regulars.others(listed[:MOST_LISTED], MOST_OTHERS)),
        bonus=bonus_at(visit.tournament, visit.standings.now),
        free_seats=_free_seats(visit),
    )


def _free_seats(visit: StaffVisit) -> int | None:
    """At the open tables. With none, an entry opens a table."""
    if not visit.tournament.flight.room.drawn:
        return None
    return sum(table.capacity - table.players for table in visit.room.tables)


@staff_page(Role.CASHIER)
def matches(visit: StaffVisit) -> HttpResponse:
    regulars = Regulars(visit.standings, visit.actor)
    found = list(regulars.like(visit.query)[: MOST_MATCHES + 1])
    shown = regulars.described(found[:MOST_MATCHES])
    return visit.show("desk/door_matches", regulars=shown, more=len(found) > MOST_MATCHES)


@staff_page(Role.CASHIER)
def take_back_sheet(visit: StaffVisit, entry_id: int) -> HttpResponse:
    entry = visit.entry(entry_id)
    visit = visit.in_flight(entry.flight_id)
    return visit.show("desk/take_back_sheet", entry=entry, **refund_of(visit, entry))
