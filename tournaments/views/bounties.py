"""Bounties that wait for a name or a draw, and the envelopes."""

from django.http import HttpResponse

from accounts.models import Role
from tournaments import listings
from tournaments.cage import mystery
from tournaments.models import Account
from tournaments.views.floor import MOST_UNSEATED_SHOWN
from tournaments.views.pages import StaffVisit, staff_page
from tournaments.views.payouts import bands


@staff_page()
def bounties(visit: StaffVisit) -> HttpResponse:
    standings, envelopes = visit.standings, visit.tournament.envelopes
    drawn = (
        envelopes.exclude(entry=None).select_related("entry__player").order_by("-drawn_at", "-id")
    )
    return visit.show(
        "cage/bounties",
        tab="cage",
        uncredited=mystery.uncredited(standings)[:50],
        undrawn=mystery.to_draw(standings)[:50],
        stage=mystery.stage(standings),
        pool=standings.balances[Account.BOUNTIES],
        sealed=bands(mystery.sealed(visit.tournament)),
        drawn=drawn.prefetch_related("entry__knocked_out_by__by__player")[:50],
    )


@staff_page(Role.FLOOR, Role.CASHIER)
def credit_sheet(visit: StaffVisit, entry_id: int) -> HttpResponse:
    """Those at the table that the player left, or whoever is searched for."""
    entry = visit.entry(entry_id)
    found = listings.find(visit.tournament, visit.query, anywhere=True).exclude(number=entry.number)
    found = found.filter(stints__flight=entry.flight_id)
    if not visit.query:
        table = entry.occupant.moved_from_table or 0
        there = found.filter(stint__flight=entry.flight_id, stint__occupant__table__number=table)
        found = there if there.exists() else found.still_in()
    named = set(entry.knocked_out_by.values_list("by", flat=True))
    return visit.show(
        "sheets/credit",
        entry=entry,
        others=listings.by_standing(found)[:MOST_UNSEATED_SHOWN],
        named=named,
    )
