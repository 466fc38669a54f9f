"""The cashier's desk: its page, its search, and giving a player a member's card."""

from typing import Any

from django.http import HttpResponse
from django.views.decorators.http import require_POST
from pydantic import BaseModel

from accounts.models import Role
from common import failures
from common.field_types import NO_EXTRA_FIELDS, Id, Name, one_line
from engine.translation import gettext as _
from players import directory
from tournaments.cage import drawers
from tournaments.desk import customers
from tournaments.desk.commands.add_ons import AddedOn, AddOnsSold, ExtraSold
from tournaments.desk.commands.admissions import PlayersEntered
from tournaments.desk.commands.purchases import bonus_at
from tournaments.desk.commands.rebuys import Rebought
from tournaments.desk.commands.withdrawals import PlayerUnregistered
from tournaments.models import Phase, Player
from tournaments.state import listings
from tournaments.state.player_visibility import Visibility
from tournaments.state.waiting import WaitingList
from tournaments.web.command_views import refusal
from tournaments.web.log_lines import latest
from tournaments.web.visits import StaffVisit, staff_page

SINGLE_SALES = (PlayersEntered.kind, Rebought.kind, AddedOn.kind, ExtraSold.kind)
SALES = (*SINGLE_SALES, PlayerUnregistered.kind, AddOnsSold.kind)
MOST_WAITING = 12
LONGEST_SCAN = 300


@staff_page(Role.CASHIER)
def desk(visit: StaffVisit) -> HttpResponse:
    by_this_cashier = {"event__user": visit.actor.user_id, "event__link": visit.actor.link_id}
    sold = listings.receipts(visit.tournament).filter(
        **by_this_cashier,
        event__flight=visit.tournament.flight,
        event__kind__in=SINGLE_SALES,
        event__undone_by=None,
    )
    receipt = sold.order_by("number").last()
    is_in = receipt and receipt.entry and receipt.entry.is_in
    if receipt and (not is_in or receipt.event.receipts.count() > 1):
        receipt = None
    coming = WaitingList(visit.standings).coming()
    shown = [place for place in coming if place.position][:MOST_WAITING]
    shown += [place for place in coming if not place.position][:MOST_WAITING]
    drawer = drawers.expected_in(visit.tournament, visit.actor.ref)
    return visit.show(
        "desk/desk",
        bonus=bonus_at(visit.tournament, visit.standings.now),
        receipt=receipt,
        entry=receipt.entry if receipt else None,
        waiting=customers.waiting_customers(visit.standings, visit.actor, shown),
        more_waiting=len(coming) - len(shown),
        log=latest(visit, 6, kind__in=SALES),
        drawer=drawer,
        in_drawer=sum(drawer.values()),
        **_closed_desk_context(visit),
    )


@staff_page(Role.CASHIER)
def desk_matches(visit: StaffVisit) -> HttpResponse:
    """Search results. A scan comes by POST, since it may be a private link and URLs are logged."""
    params = visit.request.POST or visit.request.GET
    text, card = (one_line(params.get(name, "")[:LONGEST_SCAN]) for name in ("q", "card"))
    search = customers.Search(
        visit.standings, visit.actor, text, scanned="scanned" in params, card=card
    )
    return visit.show(
        "desk/matches",
        search=search,
        typed=params.get("q", ""),
        customers=search.customers,
        picked=search.picked,
        is_a_name=search.is_a_name,
        **_closed_desk_context(visit),
    )


class CardOwner(BaseModel):
    model_config = NO_EXTRA_FIELDS

    card: Name
    player_id: Id | None = None
    name: Name = ""


@require_POST
@staff_page(Role.CASHIER)
def give_card(visit: StaffVisit) -> HttpResponse:
    """Attach an unknown card to a player, or to a new one."""
    form = visit.request.POST

    def give() -> dict[str, Any]:
        choice = CardOwner.model_validate({k: form[k] for k in CardOwner.model_fields if k in form})
        owner = directory.find(choice.player_id) if choice.player_id else Player(name=choice.name)
        if owner.member_number and Visibility(visit.actor).hidden([owner]):
            visit.actor.require_scope("")  # as in the directory
        return {"id": directory.give_card(owner, choice.card).pk}

    try:
        owner = directory.find(visit.caller.once(give)["id"])
    except failures.EXPECTED as failure:
        return refusal(visit, failure)
    message = _("{name} now has card {number}.").format(
        name=owner.label, number=owner.member_number
    )
    return visit.show("web/answer", answer={"message": message})


def _closed_desk_context(visit: StaffVisit) -> dict[str, Any]:
    """A flight that has ended or is yet to open sells nothing, so its desk links to another."""
    tournament, now = visit.tournament, visit.standings.now
    if tournament.flight.phase not in (Phase.ENDED, Phase.WAITING):
        return {}
    selling = next((f for f in tournament.all_flights if f.windows_at(now).registration), None)
    playing = next((f for f in tournament.all_flights if f.phase is Phase.OPEN), None)
    return {"shut": True, "selling": selling, "onward": selling or playing}
