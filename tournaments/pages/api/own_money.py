"""A player's own account, rebuy and say in a deal."""

from typing import Annotated, Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.utils.translation import gettext as _
from pydantic import BaseModel, Field

from common.field_types import STRICT, Id
from common.transactions import reading
from tournaments.cage.api import StatementOut
from tournaments.desk.commands import phone_rebuys
from tournaments.log import expected_amounts
from tournaments.log.body import Expected
from tournaments.log.run import Run
from tournaments.pages.own_money import OwnMoney
from tournaments.prizes.commands import deals
from tournaments.state.lookups import find, find_entry
from tournaments.state.standings import Standings
from tournaments.web.player_routes import router, sender_of


class OwnDeal(BaseModel):
    id: int
    amounts_minor: dict[int, int] = Field(description="By entry id")
    left_minor: int
    agreed: bool = Field(description="By this player. The others' answers are not told")


class OwnAccount(StatementOut):
    bounty_minor: int = Field(description="On their own head")
    rebuys_on_offer: int
    deal: OwnDeal | None
    deal_share_minor: int | None = Field(description="From the deals that have been made")
    ticket: str | None


@router.get("/{slug}/seat/account", response=OwnAccount)
def get_account(request: HttpRequest, slug: str) -> Any:
    with reading():
        tournament, holder = find(slug), sender_of(request).entry
        own = OwnMoney(Standings(tournament), find_entry(tournament, holder.id), holder.picked)
        deal = None
        if own.deal and own.share:
            amounts = {each.entry_id: each.amount_minor for each in own.deal.shares.all()}
            deal = OwnDeal(
                id=own.deal.pk,
                amounts_minor=amounts,
                left_minor=own.deal.left_minor,
                agreed=bool(own.share.consented_at),
            )
        return OwnAccount(
            **dict(StatementOut.of(own.statement)),
            bounty_minor=own.bounty_minor,
            rebuys_on_offer=own.rebuys,
            deal=deal,
            deal_share_minor=own.deal_share_minor,
            ticket=own.ticket.code if own.ticket else None,
        )


class OwnRebuy(BaseModel):
    model_config = STRICT

    count: Annotated[int, Field(ge=0, le=2)] = Field(default=1, description="0 declines")
    expected_minor: Expected = None


@router.post("/{slug}/seat/rebuy", response=OwnAccount)
def take_rebuy(request: HttpRequest, slug: str, body: OwnRebuy) -> Any:
    """At a dealt table. It is charged to the player, who pays at the cage."""
    sender = sender_of(request)

    def answer(run: Run) -> None:
        phone_rebuys.answer(run, sender.entry.id, sender.viewer.device, body.count)
        expected_amounts.check(run, body.expected_minor)

    sender.as_the_player(answer)
    return get_account(request, slug)


class OwnConsent(BaseModel):
    model_config = STRICT

    deal_id: Id
    agrees: bool


@router.post("/{slug}/seat/deal", response=OwnAccount)
def answer_deal(request: HttpRequest, slug: str, body: OwnConsent) -> Any:
    """One refusal ends the deal, and nobody is told whose it was."""
    if (sender := sender_of(request)).entry.picked:
        raise PermissionDenied(_("Tell the host your answer, or ask for your own link."))
    sender.as_the_player(
        lambda run: deals.answer_as_a_player(run, sender.entry.id, body.deal_id, body.agrees)
    )
    return get_account(request, slug)
