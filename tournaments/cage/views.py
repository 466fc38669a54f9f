"""The cage: who is owed what, receipts, the close-out and exports."""

from itertools import groupby

from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from accounts.models import Role
from common.bulk import batches
from players import directory
from tournaments.cage import drawers, exports
from tournaments.cage.commands import closing
from tournaments.models import Account, Ticket
from tournaments.state import listings, mystery, statements
from tournaments.state.lookups import find_entry
from tournaments.state.totals import cash_taken
from tournaments.web.visits import StaffVisit, staff_page


@staff_page(Role.CASHIER)
def cage(visit: StaffVisit) -> HttpResponse:
    standings = visit.standings
    event, everyone = visit.tournament, statements.balances(standings)
    found, counted = _named(visit, everyone), drawers.of(event)
    page = visit.page_of(sorted(found, key=lambda each: each.is_settled))
    page.object_list = statements.in_full(event, list(page.object_list))
    owed, owing = statements.totals(everyone)
    return visit.show(
        "cage/cage",
        page=page,
        owed=owed,
        owing=owing,
        till=cash_taken(standings.balances),
        fees=standings.balances[Account.FEES],
        staff=standings.balances[Account.STAFF],
        drawers=[drawers.Drawer(list(own)) for _who, own in groupby(counted, lambda t: t.cashier)],
        off=any(each.to_sign_off for each in counted),
        obstacles=closing.obstacles(standings, counted),
        uncredited=mystery.uncredited(standings).count(),
        sheets=exports.SHEETS,
    )


def _named(visit: StaffVisit, listed: list[statements.Balance]) -> list[statements.Balance]:
    if not (wanted := directory.searchable(visit.query)):
        return listed
    # The database narrows it to those who have the first word, or who go by no name of their own.
    likely = Q(player__search_key__contains=wanted.split()[0].strip("“”"))
    likely |= Q(player=None) | Q(player__erased_at__isnull=False)
    entries = visit.tournament.entries.filter(likely).select_related("player")
    found = {
        entry.pk
        for batch in batches(each.entry_id for each in listed)
        for entry in entries.filter(pk__in=batch)
        if wanted in directory.searchable(entry.label)
    }
    return [each for each in listed if each.entry_id in found]


@staff_page(Role.CASHIER)
def account_sheet(visit: StaffVisit, entry_id: int) -> HttpResponse:
    entry = find_entry(visit.tournament, entry_id)
    due, own = statements.statement_of(visit.standings, entry), listings.receipts(visit.tournament)
    return visit.show(
        "cage/account_sheet",
        due=due,
        earlier=due.balance_minor - due.prize_minor - due.bounties_minor,
        receipts=own.filter(entry__number=entry.number).order_by("-number")[:20],
    )


@staff_page(Role.CASHIER)
def receipts(visit: StaffVisit) -> HttpResponse:
    found = listings.receipts(visit.tournament, visit.query).order_by("-number")
    return visit.show("cage/receipts", page=visit.page_of(found), tab="cage")


@staff_page(Role.CASHIER)
def receipt(visit: StaffVisit, number: int) -> HttpResponse:
    found = get_object_or_404(listings.receipts(visit.tournament), number=number)
    valid = Ticket.objects.filter(won_by=found.entry, withdrawn=False)
    won = valid.first() if found.ticket_minor < 0 else None
    finish = visit.standings.finishes.get(found.entry_id or 0)
    return visit.show(
        "cage/print_receipt", receipt=found, entry=found.entry, ticket=won, finish=finish
    )


@staff_page(Role.CASHIER)
def export(visit: StaffVisit, name: str) -> HttpResponse:
    return exports.download(visit.standings, name)
