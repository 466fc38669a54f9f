"""The cage: who is owed what, receipts, the close-out and exports."""

from itertools import groupby

from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from accounts.models import Role
from common.bulk import batches
from players import directory
from tournaments.cage import drawers, exports
from tournaments.cage.commands import closing, withholding
from tournaments.models import Account, Ticket
from tournaments.state import listings, mystery, statements
from tournaments.state.lookups import find_entry
from tournaments.state.totals import cash_taken
from tournaments.web.visits import StaffVisit, staff_page


@staff_page(Role.CASHIER)
def cage(visit: StaffVisit) -> HttpResponse:
    standings, tournament = visit.standings, visit.tournament
    everyone = statements.balances(standings)
    matching = _matching_search(visit, everyone)
    takings = drawers.all_takings(tournament)
    page = visit.page_of(sorted(matching, key=lambda balance: balance.is_settled))
    page.object_list = statements.to_statements(tournament, list(page.object_list))
    owed, owing = statements.totals(everyone)
    return visit.show(
        "cage/cage",
        page=page,
        owed=owed,
        owing=owing,
        till=cash_taken(standings.balances),
        fees=standings.balances[Account.FEES],
        staff=standings.balances[Account.STAFF],
        withheld=standings.balances[Account.WITHHELD],
        drawers=[
            drawers.Drawer(list(group)) for _cashier, group in groupby(takings, lambda t: t.cashier)
        ],
        off=any(t.to_sign_off for t in takings),
        obstacles=closing.obstacles(standings, takings),
        uncredited=mystery.uncredited(standings).count(),
        worksheets=exports.WORKSHEETS,
    )


@staff_page(Role.CASHIER)
def account_sheet(visit: StaffVisit, entry_id: int) -> HttpResponse:
    entry = find_entry(visit.tournament, entry_id)
    statement = statements.statement_of(visit.standings, entry)
    all_receipts = listings.receipts(visit.tournament)
    return visit.show(
        "cage/account_sheet",
        due=statement,
        uncredited=mystery.uncredited(visit.standings).count(),
        earlier=statement.balance_minor - statement.won_minor + statement.withheld_minor,
        awaits_a_check=withholding.awaits_a_check(visit.tournament, statement),
        check=withholding.checks(visit.tournament).get(entry.number),
        receipts=all_receipts.filter(entry__number=entry.number).order_by("-number")[:20],
    )


@staff_page(Role.CASHIER)
def receipts(visit: StaffVisit) -> HttpResponse:
    matching = listings.receipts(visit.tournament, visit.query).order_by("-number")
    return visit.show("cage/receipts", page=visit.page_of(matching), tab="cage")


@staff_page(Role.CASHIER)
def receipt(visit: StaffVisit, number: int) -> HttpResponse:
    shown = get_object_or_404(listings.receipts(visit.tournament), number=number)
    tickets = Ticket.objects.filter(won_by=shown.entry, withdrawn=False)
    ticket = tickets.first() if shown.ticket_minor < 0 else None
    finish = visit.standings.finishes.get(shown.entry_id or 0)
    return visit.show(
        "cage/print_receipt", receipt=shown, entry=shown.entry, ticket=ticket, finish=finish
    )


@staff_page(Role.CASHIER)
def export(visit: StaffVisit, name: str) -> HttpResponse:
    return exports.download(visit.standings, name)


def _matching_search(
    visit: StaffVisit, balances: list[statements.Balance]
) -> list[statements.Balance]:
    """The balances of the players whose names match the page's search."""
    if not (wanted := directory.searchable(visit.query)):
        return balances
    # Labels are made in Python, so the query only narrows the field: to names with the first word,
    # and to placeholders and erased players, whose labels are not in the search key.
    likely = Q(player__search_key__contains=wanted.split()[0].strip("“”"))
    likely |= Q(player=None) | Q(player__erased_at__isnull=False)
    entries = visit.tournament.entries.filter(likely).select_related("player")
    entry_ids = {
        entry.pk
        for batch in batches(balance.entry_id for balance in balances)
        for entry in entries.filter(pk__in=batch)
        if wanted in directory.searchable(entry.label)
    }
    return [balance for balance in balances if balance.entry_id in entry_ids]
