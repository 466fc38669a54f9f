"""The record of rulings and penalties, and giving a penalty with it in view."""

from django.http import HttpResponse

from accounts.models import Role
from tournaments.floor import record as records
from tournaments.models import Penalty
from tournaments.state import listings
from tournaments.web.visits import StaffVisit, staff_page

MOST_IN_A_HISTORY = 10
USUAL_AMOUNTS = {Penalty.Kind.HANDS: 1, Penalty.Kind.ROUNDS: 1, Penalty.Kind.TIME: 10}


@staff_page(Role.FLOOR)
def record(visit: StaffVisit) -> HttpResponse:
    of_penalties = visit.request.GET.get("of") == "penalties"
    found = (records.penalties if of_penalties else records.rulings)(visit.tournament, visit.query)
    page = visit.page_of(found.order_by("-id"), 100)
    return visit.show("floor/record", page=page, of_penalties=of_penalties)


@staff_page(Role.FLOOR)
def ruling(visit: StaffVisit, ruling_id: int) -> HttpResponse:
    found = records.find_ruling(visit.tournament, ruling_id)
    visit = visit.in_flight(found.event.flight_id)  # where it can be overruled
    given = records.penalties(visit.tournament).filter(ruling=found).order_by("id")
    return visit.show("floor/ruling", ruling=found, given=given, tab="record")


@staff_page(Role.FLOOR)
def offender_sheet(visit: StaffVisit) -> HttpResponse:
    found = listings.by_name(listings.find(visit.tournament, visit.query).still_in())
    table = visit.room.table_typed(visit.query or str(visit.number("table")))
    seated = [seat.entry for seat in table.seats if seat.entry] if table else []
    matches = dict.fromkeys([*seated, *(found[:10] if visit.query else [])])
    return visit.show("floor/offender_sheet", matches=list(matches))


@staff_page(Role.FLOOR)
def penalty_sheet(visit: StaffVisit, entry_id: int) -> HttpResponse:
    entry = visit.entry(entry_id)
    given, ruled = records.history_of(entry, visit.actor)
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
