"""The cashier's desk, the list of players, and slips."""

from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from pydantic import BaseModel

from accounts.models import Role
from common import failures
from common.field_types import STRICT, Id, Name, one_line
from players import directory
from tournaments.busts.commands.comebacks import re_entry_of
from tournaments.cage import drawers
from tournaments.desk import customers, waiting
from tournaments.desk.commands import rebuys
from tournaments.desk.commands.admissions import PlayersEntered
from tournaments.desk.commands.purchases import bonus_at
from tournaments.desk.commands.rebuys import AddedOn, AddOnsSold, ExtraSold, Rebought, extras_of
from tournaments.desk.commands.withdrawals import PlayerUnregistered
from tournaments.log import till
from tournaments.models import Bust, Entry, Phase, Player, Sale
from tournaments.prizes import tickets
from tournaments.state import listings, statements, totals
from tournaments.state.player_visibility import Visibility
from tournaments.web.command_views import refusal
from tournaments.web.log_lines import latest
from tournaments.web.visits import StaffVisit, staff_page

SINGLE_SALES = (PlayersEntered.kind, Rebought.kind, AddedOn.kind, ExtraSold.kind)
SALES = (*SINGLE_SALES, PlayerUnregistered.kind, AddOnsSold.kind)
MOST_WAITING = 12
LONGEST_SCAN = 300


TABLES_A_SHEET = 12


@staff_page(Role.CASHIER)
def desk(visit: StaffVisit) -> HttpResponse:
    own = {"event__user": visit.actor.user_id, "event__link": visit.actor.link_id}
    sold = listings.receipts(visit.tournament).filter(
        **own,
        event__flight=visit.tournament.flight,
        event__kind__in=SINGLE_SALES,
        event__undone_by=None,
    )
    receipt = sold.order_by("number").last()
    is_in = receipt and receipt.entry and receipt.entry.is_in
    if receipt and (not is_in or receipt.event.receipts.count() > 1):
        receipt = None
    alternates, unconfirmed = (
        waiting.alternates(visit.standings),
        waiting.unconfirmed(visit.standings),
    )
    shown = alternates[:MOST_WAITING] + unconfirmed[:MOST_WAITING]
    drawer = drawers.held(visit.tournament, visit.actor.ref)
    return visit.show(
        "desk/desk",
        bonus=bonus_at(visit.tournament, visit.standings.now),
        receipt=receipt,
        entry=receipt.entry if receipt else None,
        waiting=customers.signed_up(visit.standings, visit.actor, shown),
        more_waiting=max(0, len(alternates) - MOST_WAITING)
        + max(0, len(unconfirmed) - MOST_WAITING),
        log=latest(visit, 6, kind__in=SALES),
        drawer=drawer,
        in_drawer=sum(drawer.values()),
        **_if_shut(visit),
    )


def _if_shut(visit: StaffVisit) -> dict[str, Any]:
    """Nothing is sold in a flight that has ended or is yet to open, so its desk points on."""
    event, now = visit.tournament, visit.standings.now
    if event.flight.phase not in (Phase.ENDED, Phase.WAITING):
        return {}
    selling = next((f for f in event.all_flights if f.windows_at(now).registration), None)
    playing = next((f for f in event.all_flights if f.phase is Phase.OPEN), None)
    return {"shut": True, "selling": selling, "onward": selling or playing}


@staff_page(Role.CASHIER)
def desk_matches(visit: StaffVisit) -> HttpResponse:
    """A scan is posted, since it may be a private link, which must stay out of any log."""
    asked = visit.request.POST or visit.request.GET
    text, card = (one_line(asked.get(name, "")[:LONGEST_SCAN]) for name in ("q", "card"))
    search = customers.Search(
        visit.standings, visit.actor, text, scanned="scanned" in asked, card=card
    )
    return visit.show(
        "desk/matches",
        search=search,
        typed=asked.get("q", ""),
        customers=search.customers,
        picked=search.picked,
        is_a_name=search.is_a_name,
        **_if_shut(visit),
    )


@require_POST
@staff_page(Role.CASHIER)
def give_card(visit: StaffVisit) -> HttpResponse:
    """Attach an unknown card to a player, or to a new one."""
    form = visit.request.POST

    def give() -> dict[str, Any]:
        asked = CardOwner.model_validate({k: form[k] for k in CardOwner.model_fields if k in form})
        owner = directory.find(asked.player_id) if asked.player_id else Player(name=asked.name)
        if owner.member_number and Visibility(visit.actor).hidden([owner]):
            visit.actor.require_scope("")  # as in the directory
        return {"id": directory.give_card(owner, asked.card).pk}

    try:
        owner = directory.find(visit.caller.once(give)["id"])
    except failures.EXPECTED as failure:
        return refusal(visit, failure)
    said = _("{name} now has card {number}.").format(name=owner.label, number=owner.member_number)
    return visit.show("web/answer", answer={"message": said})


@staff_page()
def players(visit: StaffVisit) -> HttpResponse:
    found = listings.by_standing(listings.find(visit.tournament, visit.query))
    page = visit.page_of(found)
    return visit.show("desk/players", page=page, lines=listings.lines(visit.standings, page))


@staff_page()
def player_sheet(visit: StaffVisit, entry_id: int) -> HttpResponse:
    entry = visit.entry(entry_id)
    visit = visit.in_flight(entry.flight_id)
    bust = None if entry.is_in else entry.busts.final().first()
    return visit.show(
        "desk/player_sheet",
        entry=entry,
        line=listings.lines(visit.standings, [entry])[0],
        paid=totals.cash_taken(totals.balances(entry.ledger.all())),
        **refund_of(visit, entry),
        due=statements.statement_of(visit.standings, entry),
        ticket=tickets.for_re_entry(visit.tournament, entry),
        # A dealt stack that was lost in play is gone, so that player needs chips to come back.
        can_reinstate=not (bust and bust.hand_number and visit.tournament.flight.room.dealt),
        re_entry=(again := re_entry_of(entry) if bust else None),
        re_entry_refund=till.due_back(again) if again else 0,
        winner_rebought=bust and Bust.objects.rebought().filter(entry__in=bust.eliminated_by),
        extras=extras_of(entry),
        rebuys=totals.bought(entry, Sale.REBUY),
        add_ons=totals.bought(entry, Sale.ADD_ON),
    )


@staff_page()
def slips(visit: StaffVisit) -> HttpResponse:
    """For one entry, for those who have just moved, or for everyone."""
    asked = visit.request.GET
    entries = listings.by_name(visit.tournament.field.still_in().with_seats())
    if "moved" in asked:
        entries = visit.just_moved
    elif "entry" in asked:
        entries = entries.filter(pk=visit.number("entry") or 0)
    page = visit.page_of(entries, 120)
    standing = listings.receipts(visit.tournament).filter(event__undone_by=None).order_by("number")
    receipt = standing.filter(entry=page[0]).first() if "entry" in asked and page else None
    return visit.show("desk/print_slips", page=page, moved="moved" in asked, receipt=receipt)


def refund_of(visit: StaffVisit, entry: Entry) -> dict[str, Any]:
    """What unregistering would give back."""
    amount = till.due_back(entry)
    said = till.refund_in_words(till.by_method(entry, amount), visit.tournament.money)
    return {"refund_minor": amount, "refund": said}


class CardOwner(BaseModel):
    model_config = STRICT

    card: Name
    player_id: Id | None = None
    name: Name = ""


@staff_page(Role.CASHIER)
def add_ons(visit: StaffVisit) -> HttpResponse:
    """The whole room, table by table, to walk round with at the break."""
    page, had = (
        visit.page_of_tables(visit.room.tables, TABLES_A_SHEET),
        rebuys.add_ons_by_entry(visit.tournament),
    )
    tables = [
        (
            table.view.number,
            [(s.number, s.entry, had.get(s.entry.pk, 0)) for s in table.seats if s.entry],
        )
        for table in visit.room.draw(list(page), with_names=True)
    ]
    return visit.show("desk/add_ons", page=page, tables=tables, tab="desk")
