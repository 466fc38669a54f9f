"""The list of a tournament's players, and the sheets that act on one entry."""

from typing import Any

from django.http import HttpResponse

from accounts.models import Role
from tournaments.busts.commands.comebacks import re_entry_of
from tournaments.desk.commands.add_ons import extras_of
from tournaments.log import till
from tournaments.models import Bust, Entry, Sale
from tournaments.prizes import tickets
from tournaments.state import listings, statements, totals
from tournaments.web.visits import StaffVisit, staff_page


@staff_page()
def players(visit: StaffVisit) -> HttpResponse:
    entries = listings.by_standing(visit.standings, listings.find(visit.tournament, visit.query))
    page = visit.page_of(entries)
    return visit.show("desk/players", page=page, lines=listings.lines(visit.standings, page))


@staff_page()
def player_sheet(visit: StaffVisit, entry_id: int) -> HttpResponse:
    entry = visit.entry(entry_id)
    visit = visit.in_flight(entry.flight_id)
    bust = None if entry.is_in else entry.busts.final().first()
    re_entry = re_entry_of(entry) if bust else None
    return visit.show(
        "desk/player_sheet",
        entry=entry,
        line=listings.lines(visit.standings, [entry])[0],
        paid=totals.cash_taken(totals.balances(entry.ledger.all())),
        **_refund_context(visit, entry),
        due=statements.statement_of(visit.standings, entry),
        ticket=tickets.for_re_entry(visit.tournament, entry),
        # A player who busted in a dealt hand has no stack left to be reinstated with.
        can_reinstate=not (bust and bust.hand_number and visit.tournament.flight.room.dealt),
        re_entry=re_entry,
        re_entry_refund=till.due_back(re_entry) if re_entry else 0,
        winner_rebought=bust and Bust.objects.rebought().filter(entry__in=bust.eliminated_by),
        extras=extras_of(entry),
        rebuys=totals.bought(entry, Sale.REBUY),
        add_ons=totals.bought(entry, Sale.ADD_ON),
    )


@staff_page(Role.CASHIER)
def take_back_sheet(visit: StaffVisit, entry_id: int) -> HttpResponse:
    entry = visit.entry(entry_id)
    visit = visit.in_flight(entry.flight_id)
    return visit.show("desk/take_back_sheet", entry=entry, **_refund_context(visit, entry))


def _refund_context(visit: StaffVisit, entry: Entry) -> dict[str, Any]:
    """Template context for what unregistering the entry would give back."""
    amount = till.due_back(entry)
    in_words = till.refund_in_words(till.split_refund(entry, amount), visit.tournament.money)
    return {"refund_minor": amount, "refund": in_words}
