"""Routes for a player's own account, their rebuy, and their answer to a deal."""

from typing import Annotated, Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from pydantic import BaseModel, Field

from common.field_types import NO_EXTRA_FIELDS, Id
from common.transactions import reading
from engine.translation import gettext as _
from tournaments.cage.api import StatementOut
from tournaments.desk.commands import phone_rebuys
from tournaments.log import expected_amounts
from tournaments.log.body import Expected
from tournaments.log.run import Run
from tournaments.pages.own_money import OwnMoney
from tournaments.prizes.commands import deals
from tournaments.state.lookups import find, find_entry
from tournaments.state.standings import Standings
from tournaments.web.player_routes import player_router, sender_of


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


@player_router.get("/{slug}/seat/account", response=OwnAccount)
def get_account(request: HttpRequest, slug: str) -> Any:
    """Read the player's own account, as the cage lists it.

    It also has their bounty, the rebuys and the deal on offer, their share of deals that have been
    made, and any ticket.

    Who may: player.
    """
    with reading():
        tournament, own_entry = find(slug), sender_of(request).entry
        money = OwnMoney(
            Standings(tournament), find_entry(tournament, own_entry.id), own_entry.picked
        )
        deal = None
        if money.deal and money.share:
            amounts = {share.entry_id: share.amount_minor for share in money.deal.shares.all()}
            deal = OwnDeal(
                id=money.deal.pk,
                amounts_minor=amounts,
                left_minor=money.deal.left_minor,
                agreed=bool(money.share.consented_at),
            )
        return OwnAccount(
            **dict(StatementOut.of(money.statement)),
            bounty_minor=money.bounty_minor,
            rebuys_on_offer=money.rebuys,
            deal=deal,
            deal_share_minor=money.deal_share_minor,
            ticket=money.ticket.code if money.ticket else None,
        )


class OwnRebuy(BaseModel):
    model_config = NO_EXTRA_FIELDS

    count: Annotated[int, Field(ge=0, le=2)] = Field(default=1, description="0 declines")
    expected_minor: Expected = None


@player_router.post("/{slug}/seat/rebuy", response=OwnAccount)
def take_rebuy(request: HttpRequest, slug: str, body: OwnRebuy) -> Any:
    """Take or decline a rebuy at a dealt table. The player owes for it, and pays at the cage.

    `count` is 1 or 2, or 0 to decline. The answer is the player's own account.

    Who may: player.
    """
    sender = sender_of(request)

    def answer(run: Run) -> None:
        phone_rebuys.answer_offer(run, sender.entry.id, sender.viewer.device, body.count)
        expected_amounts.check(run, body.expected_minor)

    sender.as_the_player(answer)
    return get_account(request, slug)


class OwnConsent(BaseModel):
    model_config = NO_EXTRA_FIELDS

    deal_id: Id
    agrees: bool


@player_router.post("/{slug}/seat/deal", response=OwnAccount)
def answer_deal(request: HttpRequest, slug: str, body: OwnConsent) -> Any:
    """Accept or refuse a deal. One refusal ends it, and nobody is told who refused.

    The answer is the player's own account.

    Who may: player, by their own link. A phone that only picked the name may not.
    """
    if (sender := sender_of(request)).entry.picked:
        raise PermissionDenied(_("Tell the host your answer, or ask for your own link."))
    sender.as_the_player(
        lambda run: deals.answer_as_a_player(run, sender.entry.id, body.deal_id, body.agrees)
    )
    return get_account(request, slug)
