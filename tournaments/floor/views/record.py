"""The record of rulings and penalties, and the sheets that give a penalty."""

from django.http import HttpResponse

from accounts.models import Role
from tournaments.floor import record
from tournaments.models import Penalty
from tournaments.state import listings
from tournaments.web.visits import StaffVisit, staff_page

MOST_IN_A_HISTORY = 10
USUAL_AMOUNTS = {Penalty.Kind.HANDS: 1, Penalty.Kind.ROUNDS: 1, Penalty.Kind.TIME: 10}


@staff_page(Role.FLOOR)
def record_page(visit: StaffVisit) -> HttpResponse:
    of_penalties = visit.request.GET.get("of") == "penalties"
    matches = (record.penalties if of_penalties else record.rulings)(visit.tournament, visit.query)
    page = visit.page_of(matches.order_by("-id"), 100)
    return visit.show("floor/record", page=page, of_penalties=of_penalties)


@staff_page(Role.FLOOR)
def ruling_page(visit: StaffVisit, ruling_id: int) -> HttpResponse:
    ruling = record.find_ruling(visit.tournament, ruling_id)
    visit = visit.in_flight(ruling.event.flight_id)  # where it can be overruled
    penalties = record.penalties(visit.tournament).filter(ruling=ruling).order_by("id")
    return visit.show("floor/ruling", ruling=ruling, given=penalties, tab="record")


@staff_page(Role.FLOOR)
def offender_sheet(visit: StaffVisit) -> HttpResponse:
    by_name = listings.by_name(listings.find(visit.tournament, visit.query).still_in())
    table = visit.room.table_typed(visit.query or str(visit.number("table")))
    seated = [seat.entry for seat in table.seats if seat.entry] if table else []
    matches = dict.fromkeys([*seated, *(by_name[:10] if visit.query else [])])
    return visit.show("floor/offender_sheet", matches=list(matches))


@staff_page(Role.FLOOR)
def penalty_sheet(visit: StaffVisit, entry_id: int) -> HttpResponse:
    entry = visit.entry(entry_id)
    given, ruled = record.history_of(entry, visit.actor)
    table = entry.occupant.table
    return visit.show(
        "floor/penalty_sheet",
        entry=entry,
        given=given[:MOST_IN_A_HISTORY],
        ruled=ruled[:MOST_IN_A_HISTORY],
        penalties=given.count(),
        rulings=ruled.count(),
        kinds=Penalty.Kind.choices if entry.is_in else Penalty.Kind.choices[:1],
        usual=USUAL_AMOUNTS,
        players=table.taken.bit_count() if table else 0,
        ruling_id=visit.number("ruling"),
    )
